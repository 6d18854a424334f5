package dev.purlin.consul.rules;

import com.google.common.collect.Comparators;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What some policies allow together, by Consul's precedence: an exact name, then the longest prefix, then the default. */
public final class Access {
    private final Map<Selector, Level> rules = new LinkedHashMap<>();
    private final Map<Selector, Level> impliedIntentions = new HashMap<>();
    private final boolean allowsByDefault;

    public Access(Collection<Policy> policies, boolean allowsByDefault) {
        this.allowsByDefault = allowsByDefault;
        policies.forEach(
                policy -> policy.rules().forEach((selector, level) -> rules.merge(selector, level, Level::beside)));
        rules.forEach((selector, level) -> {
            if (selector.kind().equals("service")) {
                impliedIntentions.put(selector.of(Selector.INTENTION), Comparators.min(level, Level.READ));
            }
        });
    }

    /** Between them, these cover everything that the rules treat differently from the default. */
    public Set<Selector> selectors() {
        return rules.keySet();
    }

    /** For a prefix, the level of those names under it that no narrower rule is about. */
    public Level on(Selector selector) {
        Optional<Level> level = ruleFor(selector);
        for (int length = selector.name().length(); level.isEmpty() && length >= 0; length--) {
            level = ruleFor(new Selector(
                    selector.scope(), selector.kind(), true, selector.name().substring(0, length)));
        }
        return level.orElseGet(() -> switch (selector.kind()) {
            case "mesh", "peering" -> on(selector.of("operator"));
            case "acl" -> Level.DENY;
            default -> allowsByDefault ? Level.WRITE : Level.DENY;
        });
    }

    private Optional<Level> ruleFor(Selector selector) {
        return Optional.ofNullable(rules.getOrDefault(selector, impliedIntentions.get(selector)));
    }
}
