package dev.purlin.kit.provider;

import dev.purlin.kit.ProviderException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The variables that a provider runs with. An empty variable counts as unset. */
public final class Environment {
    private final Map<String, String> variables;

    public Environment(Map<String, String> variables) {
        this.variables = variables;
    }

    /** The first of these variables that is set. */
    public Optional<String> first(String... names) {
        return Arrays.stream(names)
                .map(name -> variables.getOrDefault(name, ""))
                .filter(value -> !value.isEmpty())
                .findFirst();
    }

    /** The setting if it is not empty, else the first of these variables that is set. */
    public Optional<String> or(Optional<String> setting, String... names) {
        return setting.filter(value -> !value.isEmpty()).or(() -> first(names));
    }

    /** The first of these variables that is set, read as a boolean the way Go programs do. */
    public Optional<Boolean> flag(String... names) {
        return first(names).map(value -> switch (value.strip().toLowerCase(Locale.ROOT)) {
            case "1", "t", "true" -> true;
            case "0", "f", "false" -> false;
            default -> throw new ProviderException(String.join(" or ", names) + " must be true or false");
        });
    }
}
