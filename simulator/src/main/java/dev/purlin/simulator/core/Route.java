package dev.purlin.simulator.core;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One method on one path. Without a rule about who may call it, only {@code root@pam} may. */
public final class Route {
    /** Answers a call with anything that {@link Json#of} takes. */
    @FunctionalInterface
    public interface Handler {
        @Nullable
        Object answer(Call call);
    }

    private static final Schema PATH_TYPES = Schema.of("node!:pve-node vmid!:pve-vmid");

    private final List<String> segments;
    private final List<Consumer<Call>> rules = new ArrayList<>();
    private final List<Schema> schemas = new ArrayList<>();
    private boolean tokens = true;
    private Handler handler = call -> null;

    Route(String path) {
        segments = segments(path);
    }

    /** Lets in callers with all of the privileges on a path such as {@code /nodes/{node}}. Rules add up. */
    public Route needs(String path, String... allOf) {
        return allows(call -> call.need(path, allOf));
    }

    public Route needsAny(String path, String... anyOf) {
        return allows(call -> call.needAny(path, anyOf));
    }

    public Route anyUser() {
        return allows(call -> {});
    }

    /** Lets in callers for whom the rule does not throw. It sees parameters that are not yet checked. */
    public Route allows(Consumer<Call> rule) {
        rules.add(rule);
        return this;
    }

    public Route noTokens() {
        tokens = false;
        return this;
    }

    /** Adds parameters in the notation of {@link Schema}. Those in the path need naming only to give them a type. */
    public Route takes(String fields) {
        return takes(Schema.of(fields));
    }

    public Route takes(Schema schema) {
        schemas.add(schema);
        return this;
    }

    public void returns(Handler answer) {
        handler = answer;
    }

    /** For a handler that answers with null. */
    public void does(Consumer<Call> action) {
        returns(call -> {
            action.accept(call);
            return null;
        });
    }

    static List<String> segments(String path) {
        return Stream.of(path.split("/")).filter(segment -> !segment.isEmpty()).toList();
    }

    /** The parameters in the path, if it is this route's. */
    Optional<Map<String, String>> match(List<String> path) {
        boolean rest = segments.get(segments.size() - 1).endsWith("...}");
        if (rest ? path.size() < segments.size() : path.size() != segments.size()) {
            return Optional.empty();
        }
        var found = new HashMap<String, String>();
        for (int i = 0; i < segments.size(); i++) {
            String segment = segments.get(i);
            if (segment.startsWith("{")) {
                int end = i == segments.size() - 1 ? path.size() : i + 1;
                found.put(segment.replaceAll("[{}.]", ""), String.join("/", path.subList(i, end)));
            } else if (!segment.equals(path.get(i))) {
                return Optional.empty();
            }
        }
        return Optional.of(found);
    }

    long placeholders() {
        return segments.stream().filter(segment -> segment.startsWith("{")).count();
    }

    /** Checks in Proxmox's order: token allowed, permissions, forwarding, parameters. */
    ObjectNode run(Call call, String path, Set<String> inPath) {
        if (!tokens && call.caller().isToken()) {
            throw ApiError.forbidden("URI '" + path + "' not available with API token, need proper ticket.\n");
        }
        if (!call.caller().isRoot()) {
            if (rules.isEmpty()) {
                throw ApiError.forbidden("user != root@pam");
            }
            rules.forEach(rule -> rule.accept(call));
        }
        if (segments.get(0).equals("nodes") && inPath.contains("node")) {
            call.cluster().reach(call.node());
        }
        Schema fromPath =
                Schema.of(String.join(" ", inPath)).and(PATH_TYPES.without((name, field) -> !inPath.contains(name)));
        call.validate(schemas.stream().reduce(fromPath, Schema::and));
        return call.reply(handler.answer(call));
    }
}
