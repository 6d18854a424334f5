package dev.purlin.simulator.access;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Caller;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.FileText;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Locks;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The users and groups of {@code user.cfg}. */
public final class Accounts {
    public static final String ROOT_PASSWORD = "simulated-password";
    public static final String ROOT_TOKEN = "simulator";
    public static final String ROOT_TOKEN_SECRET = "5f0c1d7e-3b1a-4c55-9a47-0d6e2b8c4f19";

    final Map<String, User> users = new TreeMap<>();

    final Map<String, ObjectNode> groups = new TreeMap<>();

    private final Locks locks;

    Accounts(Cluster cluster) {
        locks = cluster.part(Locks.class);
        var root = new User();
        root.password = ROOT_PASSWORD;
        root.tokens.put(ROOT_TOKEN, new User.Token(ROOT_TOKEN_SECRET, Json.object("privsep", 0, "expire", 0)));
        users.put(Caller.ROOT, root);
    }

    public User user(String userid) {
        return ApiError.found(users.get(userid), "no such user ('" + userid + "')");
    }

    /** The token with a full ID such as {@code user@realm!name}. */
    Optional<User.Token> token(String id) {
        int mark = id.lastIndexOf('!');
        return Optional.ofNullable(mark < 0 ? null : users.get(id.substring(0, mark)))
                .map(user -> user.tokens.get(id.substring(mark + 1)));
    }

    User.Token existingToken(String id) {
        int mark = id.lastIndexOf('!');
        String userid = id.substring(0, mark);
        String name = id.substring(mark + 1);
        return ApiError.found(user(userid).tokens.get(name), "no such token '" + name + "' for user '" + userid + "'");
    }

    ObjectNode group(String id) {
        return ApiError.found(groups.get(id), "group '" + id + "' does not exist");
    }

    List<String> members(String group) {
        return users.keySet().stream()
                .filter(id -> user(id).groups.contains(group))
                .toList();
    }

    /** Runs a write to {@code user.cfg} under its lock. A failure reads {@code <what> failed: ...}. */
    void write(String what, Runnable body) {
        ApiError.prefixed(what + " failed", () -> locks.cluster("file-user_cfg", body));
    }

    public Consumer<Call> writing(String what, Consumer<Call> handler) {
        return call -> write(what, () -> handler.accept(call));
    }

    /** Stores values as {@code user.cfg} does: a text loses the spaces around it, and an empty one or "0" is unset. */
    public static void merge(ObjectNode settings, ObjectNode changes) {
        changes.forEachEntry((name, value) -> {
            String text = FileText.withoutSpaces(value.asText());
            if (value.isTextual() && text.matches("0?")) {
                settings.remove(name);
            } else {
                settings.set(name, value.isTextual() ? Json.of(text) : value);
            }
        });
    }

    static String realm(String userid) {
        return userid.substring(userid.lastIndexOf('@') + 1);
    }
}
