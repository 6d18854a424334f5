package dev.purlin.proxmox.acme;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Problems;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Param;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A DNS plugin's settings: lines of {@code key=value}, which Proxmox takes in Base64 and shows in the clear. */
public final class PluginData implements Param.Conversion {
    /** The message names no key, since the keys of a secret are secret too. */
    static void check(String property, Map<String, String> data, Problems problems) {
        if (!data.entrySet().stream().allMatch(entry -> fitsOnALine(entry.getKey(), entry.getValue()))) {
            problems.add(property, "must have keys without spaces and equals signs, and values without line breaks");
        }
    }

    static boolean fitsOnALine(String key, String value) {
        return key.matches("[^=\\s]+") && value.lines().findFirst().orElse("").equals(value);
    }

    @Override
    public String toWire(Value data) {
        String lines = new TreeMap<>(data.fields())
                .entrySet().stream()
                        .map(entry -> entry.getKey() + "=" + entry.getValue().text())
                        .collect(Collectors.joining("\n"));
        return Base64.getEncoder().encodeToString(lines.getBytes(UTF_8));
    }

    @Override
    public Value fromWire(JsonNode json) {
        var data = new LinkedHashMap<String, Value>();
        json.asText()
                .lines()
                .filter(line -> !line.isEmpty())
                .map(line -> line.split("=", 2))
                .forEach(pair -> data.put(pair[0], new Value.Str(pair.length == 2 ? pair[1] : "")));
        return new Value.Obj(data);
    }
}
