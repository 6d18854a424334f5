package dev.purlin.consul.differential;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.Api;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** What a server holds, as a set of {@code place=value} lines without what the server makes up itself. */
final class Contents {
    private static final Pattern MADE_UP =
            Pattern.compile("(Create|Modify)(Index|Time)|Hash|(Cre|Upd)atedAt|uid|version|generation");
    private static final List<String> NAMES =
            List.of("Key", "Name", "CheckID", "Node", "SourceName", "PeerDatacenter", "Description");

    private final Api api;
    private final Set<String> lines = new TreeSet<>();

    private Contents(Api api) {
        this.api = api;
    }

    /** Reads each path. One such as {@code acl/policies > acl/policy/ID} reads a list, then each entry by a field. */
    static Set<String> of(Api api, JsonNode paths) {
        var contents = new Contents(api);
        paths.forEach(path -> contents.read(path.asText().split(" > ", -1)));
        return contents.lines;
    }

    private void read(String[] steps) {
        JsonNode reply = api.status(steps[0]) == 404 ? Json.object() : api.get(steps[0]);
        if (steps.length == 1) {
            flatten(steps[0], reply);
            return;
        }
        int slash = steps[1].lastIndexOf('/') + 1;
        String path = steps[1].substring(0, slash);
        reply.forEach(entry -> flatten(
                path + name(entry, 0),
                api.get(path + entry.path(steps[1].substring(slash)).asText())));
    }

    private void flatten(String place, JsonNode node) {
        node.properties().stream()
                .filter(field -> !MADE_UP.matcher(field.getKey()).matches())
                .forEach(field -> flatten(place + "." + field.getKey(), field.getValue()));
        for (int i = 0; node.isArray() && i < node.size(); i++) {
            flatten(place + "[" + name(node.get(i), i) + "]", node.get(i));
        }
        // Consul does not tell an empty field from a missing one.
        if (node.isValueNode() && !Set.of("", "null", "false", "0", "0s").contains(node.asText())) {
            String value =
                    node.asText().matches("(\\d+[hms])+") ? new GoDuration().canonical(node.asText()) : node.asText();
            lines.add((place + "=" + value)
                    .replaceAll("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}", "<id>")
                    .replaceAll("server-\\d+", "<agent>"));
        }
    }

    private static String name(JsonNode entry, int position) {
        return NAMES.stream()
                .map(name -> entry.path(name).asText())
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse(String.valueOf(position));
    }
}
