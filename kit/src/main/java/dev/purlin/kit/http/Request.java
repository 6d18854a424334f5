package dev.purlin.kit.http;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One request.
 *
 * @param target the path and query, already encoded with {@link Urls}
 * @param patience how long the server may stay silent
 */
public record Request(
        String method, String target, List<Map.Entry<String, String>> headers, Optional<Body> body, Duration patience) {
    /** Content of a known length, so that it is never sent in chunks. */
    public interface Body {
        String contentType();

        long length();

        void writeTo(OutputStream out) throws IOException;

        static Body of(String contentType, byte[] bytes) {
            return new Body() {
                @Override
                public String contentType() {
                    return contentType;
                }

                @Override
                public long length() {
                    return bytes.length;
                }

                @Override
                public void writeTo(OutputStream out) throws IOException {
                    out.write(bytes);
                }
            };
        }
    }

    /** Headers hold credentials, so they are left out. */
    @Override
    public String toString() {
        return method + " " + target;
    }
}
