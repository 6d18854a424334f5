package dev.purlin.simulator.access;

import dev.purlin.simulator.core.Caller;
import dev.purlin.simulator.core.Cluster;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The access control list, and the privileges that follow from it. */
public final class Acl {
    /** The type is user, group or token. */
    record Entry(String path, String type, String ugid, String roleid) {}

    /** Whether each entry propagates. */
    final Map<Entry, Boolean> entries = new LinkedHashMap<>();

    private final Accounts accounts;
    private final Roles roles;
    private final Pools pools;

    Acl(Cluster cluster) {
        accounts = cluster.part(Accounts.class);
        roles = cluster.part(Roles.class);
        pools = cluster.part(Pools.class);
    }

    /** Drops the entries on the path of something that was destroyed, such as {@code /vms/100}. */
    public void forget(String path) {
        entries.keySet().removeIf(entry -> entry.path().equals(path));
    }

    /** Drops the entries of a group, a token, or a user and that user's tokens. */
    void forgetHolder(String id) {
        entries.keySet().removeIf(entry -> (entry.ugid() + "!").startsWith(id + "!"));
    }

    Caller caller(String id) {
        return new Caller(id, (path, privilege) -> privileges(id, path).containsKey(privilege));
    }

    /** The privileges of a user or token on a path, and whether each propagates. */
    Map<String, Boolean> privileges(String id, String rawPath) {
        String path = normalize(rawPath);
        Optional<User.Token> token = accounts.token(id);
        if (token.isEmpty()) {
            return granted(id, path);
        }
        Map<String, Boolean> limit = granted(id.substring(0, id.lastIndexOf('!')), path);
        if (token.get().settings().path("privsep").asInt() == 0) {
            return limit;
        }
        Map<String, Boolean> own = granted(id, path);
        own.keySet().retainAll(limit.keySet());
        own.replaceAll((privilege, propagates) -> propagates && limit.getOrDefault(privilege, false));
        return own;
    }

    static String normalize(String path) {
        return ("/" + path).replaceAll("/+", "/").replaceFirst("(?<=.)/$", "");
    }

    private Map<String, Boolean> granted(String id, String path) {
        Map<String, Boolean> held = rolesOn(id, path);
        pools.holding(path)
                .forEach(pool -> rolesOn(id, "/pool/" + pool).keySet().forEach(role -> held.putIfAbsent(role, false)));
        var granted = new TreeMap<String, Boolean>();
        if (!held.containsKey("NoAccess")) {
            held.forEach((role, propagates) -> roles.privileges
                    .getOrDefault(role, Set.of())
                    .forEach(privilege -> granted.merge(privilege, propagates, Boolean::logicalOr)));
        }
        return granted;
    }

    /** The deepest level with an entry wins, and there a user's own entries win over those of groups. */
    private Map<String, Boolean> rolesOn(String id, String path) {
        if (id.equals(Caller.ROOT)) {
            return new HashMap<>(Map.of("Administrator", true));
        }
        Set<String> groups = accounts.users.containsKey(id) ? accounts.user(id).groups : Set.of();
        for (String level = path; ; level = normalize(level.substring(0, level.lastIndexOf('/')))) {
            Map<String, Boolean> found =
                    rolesAt(level, path, entry -> entry.ugid().equals(id));
            if (found.isEmpty()) {
                found = rolesAt(level, path, entry -> groups.contains(entry.ugid()));
            }
            if (!found.isEmpty() || level.equals("/")) {
                return found;
            }
        }
    }

    private Map<String, Boolean> rolesAt(String level, String path, Predicate<Entry> applies) {
        var found = new HashMap<String, Boolean>();
        entries.forEach((entry, propagates) -> {
            if (entry.path().equals(level) && applies.test(entry) && (propagates || level.equals(path))) {
                found.put(entry.roleid(), propagates);
            }
        });
        return found;
    }
}
