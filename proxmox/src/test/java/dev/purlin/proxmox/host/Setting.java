package dev.purlin.proxmox.host;

import static org.junit.jupiter.api.Assumptions.abort;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.value.Json;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Something that a host has just once, so that a test can only borrow it.
 *
 * @param path where {@code *} stands for a node
 * @param below what may follow that path in a write, as a regular expression
 */
record Setting(String path, String below, Loan loan) {
    interface Loan {
        /** Notes how things stand, and returns what puts them back. Skips the test if nothing could. */
        Runnable begin(Upstream host, String path);
    }

    static final List<Setting> ALL = List.of(
            new Setting("/cluster/options", "", Setting::options),
            new Setting("/cluster/firewall/options", "", Setting::options),
            new Setting("/nodes/*/firewall/options", "", Setting::options),
            new Setting("/nodes/*/config", "", Setting::options),
            new Setting("/nodes/*/dns", "", Setting::resolver),
            new Setting("/nodes/*/time", "", (host, path) -> field(host, "PUT", path, "timezone")),
            new Setting("/nodes/*/hosts", "", (host, path) -> field(host, "POST", path, "data")),
            new Setting("/cluster/firewall/rules", "(/\\d+)?", Setting::rules),
            new Setting("/nodes/*/firewall/rules", "(/\\d+)?", Setting::rules),
            new Setting("/nodes/*/apt/repositories", "", Setting::repositories),
            new Setting("/nodes/*/certificates", "/custom", Setting::certificate));

    /** What is set at the path, without what changes by itself. */
    static JsonNode read(Upstream host, String path) {
        JsonNode data = host.get(path.endsWith("/certificates") ? path + "/info" : path);
        data.findParents("digest").forEach(parent -> ((ObjectNode) parent).remove("digest"));
        if (data instanceof ObjectNode object) {
            object.remove(List.of("time", "localtime", "allowed-tags"));
        }
        return data;
    }

    private static Runnable options(Upstream host, String path) {
        Map<String, String> before = texts(read(host, path));
        return () -> {
            Map<String, String> now = texts(read(host, path));
            var change = new TreeMap<>(before);
            change.entrySet().removeAll(now.entrySet());
            now.keySet().removeAll(before.keySet());
            if (!now.isEmpty()) {
                change.put("delete", String.join(",", now.keySet()));
            }
            if (!change.isEmpty()) {
                host.call("PUT", path, change);
            }
        };
    }

    private static Runnable resolver(Upstream host, String path) {
        Map<String, String> before = texts(read(host, path));
        if (!before.containsKey("search")) {
            abort("the node has no search domain, and the API cannot take one away again");
        }
        return () -> host.call("PUT", path, before);
    }

    private static Runnable field(Upstream host, String method, String path, String name) {
        String before = host.get(path).path(name).asText();
        return () -> host.call(method, path, Map.of(name, before));
    }

    private static Runnable rules(Upstream host, String path) {
        if (!host.get(path).isEmpty()) {
            abort("the host has firewall rules of its own in " + path);
        }
        return () -> Kind.removeRules(host, path);
    }

    private static Runnable repositories(Upstream host, String path) {
        JsonNode before = host.get(path);
        return () -> before.path("files").forEach(file -> {
            JsonNode entries = file.path("repositories");
            JsonNode now = host.get(path)
                    .path("files")
                    .valueStream()
                    .filter(other -> other.path("path").equals(file.path("path")))
                    .findFirst()
                    .orElse(Json.object())
                    .path("repositories");
            for (int index = 0; index < entries.size(); index++) {
                JsonNode enabled = entries.get(index).path("Enabled");
                if (!enabled.equals(now.path(index).path("Enabled"))) {
                    host.call(
                            "POST",
                            path,
                            Map.of(
                                    "path", file.path("path").asText(),
                                    "index", String.valueOf(index),
                                    "enabled", enabled.asBoolean() ? "1" : "0"));
                }
            }
        });
    }

    private static Runnable certificate(Upstream host, String path) {
        if (read(host, path).findValuesAsText("filename").contains("pveproxy-ssl.pem")) {
            abort("the node has a certificate of its own, whose key could not be put back");
        } else if (!host.insecure) {
            abort("another certificate would cut the run off from the node, unless PROXMOX_VE_INSECURE is set");
        }
        return () -> host.delete(path + "/custom");
    }

    private static Map<String, String> texts(JsonNode object) {
        var texts = new TreeMap<String, String>();
        object.properties().forEach(entry -> texts.put(entry.getKey(), text(entry.getValue())));
        return texts;
    }

    /** Proxmox returns some property strings and lists taken apart, but takes them only whole. */
    private static String text(JsonNode value) {
        if (value.isArray()) {
            return value.valueStream().map(Setting::text).collect(Collectors.joining(";"));
        }
        return value.isObject()
                ? texts(value).entrySet().stream().map(Object::toString).collect(Collectors.joining(","))
                : value.asText();
    }
}
