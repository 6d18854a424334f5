package dev.purlin.kit.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A complete reply. */
public final class Reply {
    private final int status;
    private final String reason;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final byte[] body;

    Reply(int status, String reason, Map<String, String> headers, byte[] body) {
        this.status = status;
        this.reason = reason;
        this.headers.putAll(headers);
        this.body = body;
    }

    public int status() {
        return status;
    }

    /** The words on the status line. */
    public String reason() {
        return reason;
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.get(name));
    }

    public byte[] bytes() {
        return body;
    }

    public String text() {
        return new String(body, UTF_8);
    }

    /** Whether this is a web page, which means that something other than the API answered. */
    public boolean isHtml() {
        return header("Content-Type").orElse("").contains("html")
                || new String(body, 0, Math.min(body.length, 64), UTF_8)
                        .stripLeading()
                        .startsWith("<");
    }
}
