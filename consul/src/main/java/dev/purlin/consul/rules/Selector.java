package dev.purlin.consul.rules;

import java.util.Set;

/**
 * What a rule is about.
 *
 * @param scope the namespace or partition that it is written in, in words; empty for the policy's own
 * @param kind such as {@code key} or {@code operator}
 */
public record Selector(String scope, String kind, boolean prefix, String name) {
    public static final Selector ACL = whole("acl");
    public static final String INTENTION = "intention";

    static final Set<String> WHOLE = Set.of("acl", "keyring", "mesh", "operator", "peering");
    static final Set<String> NAMED = Set.of("agent", "event", "identity", "key", "node", "query", "service", "session");

    /** A kind that has no names. */
    public static Selector whole(String kind) {
        return new Selector("", kind, false, "");
    }

    Selector of(String other) {
        return new Selector(scope, other, prefix, name);
    }

    @Override
    public String toString() {
        String what = WHOLE.contains(kind)
                ? kind
                : (kind.equals(INTENTION) ? "the intentions of service" : kind) + (prefix ? "_prefix" : "") + " `"
                        + name + "`";
        return scope.isEmpty() ? what : what + " in " + scope;
    }
}
