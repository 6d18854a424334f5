package dev.purlin.proxmox.vm.config;

import dev.purlin.proxmox.client.Loose;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Named values as Proxmox reports them: a whole configuration, or the options of one device. */
public class Options {
    private final Map<String, String> values;

    Options(Map<String, String> values) {
        this.values = values;
    }

    Map<String, String> values() {
        return values;
    }

    public Optional<String> text(String name) {
        return Optional.ofNullable(values.get(name)).filter(text -> !text.isBlank());
    }

    public String text(String name, String unset) {
        return text(name).orElse(unset);
    }

    public Optional<Double> decimal(String name) {
        return text(name).filter(text -> text.matches("-?\\d{1,15}(\\.\\d+)?")).map(Double::valueOf);
    }

    public Optional<Integer> number(String name) {
        return decimal(name).map(Double::intValue);
    }

    public int number(String name, int unset) {
        return number(name).orElse(unset);
    }

    public Optional<Boolean> flag(String name) {
        return text(name).map(Loose::flag);
    }

    public boolean flag(String name, boolean unset) {
        return flag(name).orElse(unset);
    }

    public List<String> list(String name) {
        return Loose.list(text(name, ""));
    }
}
