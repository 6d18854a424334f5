package dev.purlin.simulator.firewall;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Digest;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Aliases. They keep the case of their names, and are found in any case. */
record AliasRoutes(Scope scope) {
    private static final String LIST = "/aliases";
    private static final String ITEM = LIST + "/{name}";
    private static final Schema ALIAS = Notation.schema("name!:name(2..64) cidr!:network comment");
    private static final Schema UPDATE = ALIAS.and(Notation.schema("rename:name(2..64)" + Notation.DIGEST));

    void register(Routes routes) {
        scope.read(routes, LIST)
                .returns(call ->
                        Ruleset.withDigest(List.copyOf(scope.file(call).aliases.values())));
        scope.read(routes, ITEM).returns(this::existing);
        scope.write(routes, "POST", LIST, ALIAS, call -> add(call, call.text("name")));
        scope.write(routes, "PUT", ITEM, UPDATE, this::update);
        scope.write(
                routes,
                "DELETE",
                ITEM,
                Schema.of(Notation.DIGEST),
                call -> guarded(call).remove(key(call)));
    }

    private void update(Call call) {
        Map<String, ObjectNode> aliases = guarded(call);
        existing(call);
        if (call.has("rename") && !Ruleset.key(call.text("rename")).equals(key(call))) {
            add(call, call.text("rename"));
            aliases.remove(key(call));
        } else {
            aliases.put(key(call), alias(call, call.text("name")));
        }
    }

    private void add(Call call, String name) {
        if (scope.file(call).aliases.putIfAbsent(Ruleset.key(name), alias(call, name)) != null) {
            throw ApiError.parameter("name", "alias '" + name + "' already exists");
        }
    }

    private ObjectNode existing(Call call) {
        return Optional.ofNullable(scope.file(call).aliases.get(key(call)))
                .orElseThrow(() -> ApiError.parameter("name", "no such alias"));
    }

    private Map<String, ObjectNode> guarded(Call call) {
        Map<String, ObjectNode> aliases = scope.file(call).aliases;
        call.checkDigest(Digest.of(List.copyOf(aliases.values())));
        return aliases;
    }

    private static ObjectNode alias(Call call, String name) {
        String cidr = Notation.shortened(call.text("cidr"));
        return Json.object("name", name, "cidr", cidr, "comment", Ruleset.comment(call.text("comment")))
                .put("ipversion", cidr.contains(":") ? 6 : 4);
    }

    private static String key(Call call) {
        return Ruleset.key(call.text("name"));
    }
}
