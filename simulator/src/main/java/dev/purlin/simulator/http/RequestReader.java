package dev.purlin.simulator.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Upload;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads requests within pveproxy's limits. Text holds one character for each byte until it is decoded. */
final class RequestReader {
    private static final int MAX_HEADER_LINES = 64;
    private static final int MAX_HEADER_BYTES = 8 * 1024;
    private static final int MAX_BODY_BYTES = 512 * 1024;
    private static final Pattern START = Pattern.compile("(\\S+) ([^\\s?]+)\\??(\\S*) HTTP/1\\.[01]");
    private static final Pattern HEADER = Pattern.compile("([^:\\s]+)\\s*:\\s*(.*)");

    private final InputStream in;
    private long remaining;

    RequestReader(InputStream in) {
        this.in = in;
    }

    Request read() throws IOException {
        remaining = MAX_HEADER_BYTES;
        Matcher start = START.matcher(line());
        refuseIf(!start.matches(), 400, "bad request");
        String method = start.group(1);
        refuseIf(!method.matches("GET|POST|PUT|DELETE"), 501, "method '" + method + "' not available");
        Map<String, String> headers = headers();
        refuseIf(headers.containsKey("transfer-encoding"), 501, "chunked transfer encoding not supported");
        String length = headers.getOrDefault("content-length", "0");
        refuseIf(!length.matches("\\d{1,18}"), 400, "bad request");
        remaining = Long.parseLong(length);

        String type = headers.getOrDefault("content-type", "");
        ObjectNode parameters = Json.object();
        Upload upload = null;
        if (remaining > 0) {
            refuseIf(!method.matches("POST|PUT"), 501, "Unexpected content for method '" + method + "'");
            if (type.startsWith("multipart/form-data")) {
                upload = new Multipart(this, type).read(parameters);
            } else {
                parameters = body(type);
            }
        }
        parameters.setAll(Form.parse(start.group(3)));
        return new Request(method, Form.bytes(start.group(2)), headers, parameters, upload);
    }

    private Map<String, String> headers() throws IOException {
        var headers = new HashMap<String, String>();
        int count = 0;
        for (String line = line(); !line.isEmpty(); line = line()) {
            refuseIf(++count >= MAX_HEADER_LINES, 500, "too many http header lines (> 64)");
            Matcher header = HEADER.matcher(line);
            refuseIf(!header.matches(), 506, "unable to parse request header");
            headers.merge(header.group(1).toLowerCase(Locale.ROOT), header.group(2), (a, b) -> a + ", " + b);
        }
        return headers;
    }

    private ObjectNode body(String type) throws IOException {
        boolean json = type.startsWith("application/json");
        refuseIf(
                !json && !type.matches("|application/x-www-form-urlencoded.*"),
                506,
                "upload 'Content-Type '" + type + "' not implemented");
        refuseIf(remaining > MAX_BODY_BYTES, 501, "for data too large");
        String body = block(MAX_BODY_BYTES);
        if (!json) {
            return Form.parse(body);
        }
        try {
            if (Json.MAPPER.readTree(body.getBytes(StandardCharsets.ISO_8859_1)) instanceof ObjectNode object) {
                return object;
            }
        } catch (JsonProcessingException e) {
            throw ApiError.failure("malformed JSON string");
        }
        throw ApiError.failure("Not a HASH reference");
    }

    /** The next line, without its end. */
    String line() throws IOException {
        var line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException();
            }
            refuseIf(--remaining <= 0 || line.length() > MAX_HEADER_BYTES, 500, "http header too large");
            line.append((char) next);
        }
        remaining--;
        return line.toString().replaceFirst("\r$", "");
    }

    /** Up to this many bytes of the body; empty at its end. */
    String block(int most) throws IOException {
        var bytes = new byte[(int) Math.max(0, Math.min(most, remaining))];
        if (in.readNBytes(bytes, 0, bytes.length) < bytes.length) {
            throw new EOFException();
        }
        remaining -= bytes.length;
        return new String(bytes, StandardCharsets.ISO_8859_1);
    }

    static void refuseIf(boolean condition, int status, String text) {
        if (condition) {
            throw new ApiError(status, text);
        }
    }
}
