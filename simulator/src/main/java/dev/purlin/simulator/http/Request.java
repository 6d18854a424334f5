package dev.purlin.simulator.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Upload;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request that has been read to its end.
 *
 * @param path percent-decoded as a whole, so an escaped slash still separates segments
 * @param headers by their names in lower case
 */
public record Request(
        String method,
        String path,
        Map<String, String> headers,
        ObjectNode parameters,
        @Nullable Upload upload) {
    /** Empty if it was not sent. */
    public String header(String name) {
        return headers.getOrDefault(name, "");
    }
}
