package dev.purlin.proxmox.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.value.Json;
import java.net.URI;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A request by its meaning: the decoded path below {@code /api2/json}, and its parameters, a repeated one as an array. */
record Call(String method, String path, ObjectNode parameters) {
    private static final Pattern PART = Pattern.compile(
            "Content-Disposition: form-data; name=\"([^\"]+)\"(?:; filename=\"([^\"]*)\"|\r\n\r\n([^\r]*))");

    static Call of(String method, String path, Map<String, String> parameters) {
        var call = new Call(method, path, Json.object());
        parameters.forEach(call::add);
        return call;
    }

    static Call parse(String method, String target, String contentType, byte[] body) {
        URI uri = URI.create(target);
        String path = URLDecoder.decode(uri.getRawPath().replace("+", "%2B"), ISO_8859_1);
        var call = new Call(method, path.substring(Upstream.BASE.length()), Json.object());
        if (contentType.startsWith("multipart/")) {
            PART.matcher(new String(body, 0, Math.min(body.length, 4096), ISO_8859_1))
                    .results()
                    .forEach(part -> call.add(part.group(1), part.group(part.group(2) == null ? 3 : 2)));
        } else {
            call.addForm(new String(body, UTF_8));
        }
        call.addForm(uri.getRawQuery() == null ? "" : uri.getRawQuery());
        return call;
    }

    /** Empty if it was not sent. */
    String parameter(String name) {
        return parameters.path(name).asText();
    }

    /** The items of a parameter that is a list. */
    List<String> items(String name) {
        return Pattern.compile("[,;\\s]+")
                .splitAsStream(parameter(name))
                .filter(item -> !item.isEmpty())
                .toList();
    }

    boolean isWrite() {
        return !method.equals("GET") && !path.equals("/access/ticket");
    }

    private void addForm(String form) {
        Pattern.compile("&").splitAsStream(form).filter(pair -> !pair.isEmpty()).forEach(pair -> {
            String[] sides = (pair.contains("=") ? pair : pair + "=").split("=", 2);
            add(URLDecoder.decode(sides[0], UTF_8), URLDecoder.decode(sides[1], UTF_8));
        });
    }

    private void add(String name, String value) {
        JsonNode earlier = parameters.path(name);
        if (earlier.isMissingNode()) {
            parameters.put(name, value);
        } else if (earlier.isArray()) {
            parameters.withArrayProperty(name).add(value);
        } else {
            parameters.putArray(name).add(earlier).add(value);
        }
    }

    /** Parameters may be secret. */
    @Override
    public String toString() {
        return method + " " + path;
    }
}
