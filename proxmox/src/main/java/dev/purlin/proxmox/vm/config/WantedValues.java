package dev.purlin.proxmox.vm.config;

import dev.purlin.proxmox.client.Params;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The wanted values of some keys, or of some options of one device. What is not mentioned is left as it is. */
public class WantedValues {
    /** An empty text stands for unset. */
    final Map<String, String> values = new LinkedHashMap<>();

    /** Sets a text, number or flag. An empty {@code Optional} or text unsets it. */
    public WantedValues set(String name, Object value) {
        values.put(name, text(value));
        return this;
    }

    /** Leaves the value unset if it is what Proxmox assumes anyway. */
    public WantedValues set(String name, Object value, Object assumed) {
        return set(name, text(value).equals(text(assumed)) ? "" : value);
    }

    /** Sets the value if there is one, and otherwise leaves it to Proxmox. */
    public WantedValues offer(String name, Optional<?> value) {
        return text(value).isEmpty() ? this : set(name, value);
    }

    /** What these say that the earlier ones did not. */
    Map<String, String> beyond(WantedValues earlier) {
        var changed = new LinkedHashMap<>(values);
        changed.entrySet().removeAll(earlier.values.entrySet());
        return changed;
    }

    private static String text(Object value) {
        return Params.of("value", value).get("value").orElse("");
    }
}
