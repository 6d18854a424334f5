package dev.purlin.simulator.access;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;

/** API tokens. A secret is shown once, when it is made. */
final class TokenRoutes {
    private static final Schema ID = Schema.of("userid!:pve-userid tokenid!:~[A-Za-z][A-Za-z0-9._-]+~");
    private static final Schema SETTINGS = ID.and("comment expire:int(0..) privsep:bool");

    private final Accounts accounts;
    private final Acl acl;
    private final Consumer<Call> rule;

    TokenRoutes(Cluster cluster) {
        accounts = cluster.part(Accounts.class);
        acl = cluster.part(Acl.class);
        rule = cluster.part(UserRoutes.class)::needSelfOrManager;
    }

    void register(Routes routes) {
        String all = "/access/users/{userid}/token";
        String one = all + "/{tokenid}";
        routes.get(all)
                .allows(rule)
                .takes("userid!:pve-userid")
                .returns(call -> user(call).tokenList());
        routes.get(one).allows(rule).takes(ID).returns(this::settings);
        routes.post(one).allows(rule).takes(SETTINGS).returns(this::create);
        routes.put(one)
                .allows(rule)
                .takes(SETTINGS.and("delete:pve-configid-list regenerate:bool"))
                .returns(this::update);
        routes.delete(one).allows(rule).takes(ID).does(this::delete);
    }

    private ObjectNode create(Call call) {
        Map<String, User.Token> tokens = user(call).tokens;
        if (tokens.containsKey(call.text("tokenid"))) {
            throw ApiError.parameter("tokenid", "Token already exists.");
        }
        var token = new User.Token(UUID.randomUUID().toString(), Json.object("privsep", 1, "expire", 0));
        Accounts.merge(token.settings(), call.options());
        accounts.write("generating token", () -> tokens.put(call.text("tokenid"), token));
        // This reply echoes the request, so its numbers are still texts.
        ObjectNode info = Json.object("privsep", 1);
        call.options().forEachEntry((name, value) -> info.put(name, value.asText()));
        if (call.text("comment").matches("0?")) {
            info.remove("comment");
        }
        return Json.object("full-tokenid", fullId(call), "value", token.secret(), "info", info);
    }

    private ObjectNode update(Call call) {
        ObjectNode settings = settings(call);
        ObjectNode changes = call.options("regenerate");
        // The reply echoes the request, not what the file keeps of it.
        ObjectNode reply = settings.deepCopy();
        changes.forEachEntry((name, value) -> reply.put(name, value.asText()));
        if (call.has("delete") || reply.path("comment").asText().isEmpty()) {
            reply.remove("comment");
        }
        accounts.write("updating token info", () -> {
            call.list("delete")
                    .forEach(name ->
                            ApiError.refuseIf(!name.equals("comment"), "delete", "unknown option '" + name + "'"));
            Accounts.merge(settings, changes);
            settings.remove(call.list("delete"));
            if (call.flag("regenerate")) {
                var token = new User.Token(UUID.randomUUID().toString(), settings);
                user(call).tokens.put(call.text("tokenid"), token);
                reply.put("value", token.secret()).put("full-tokenid", fullId(call));
            }
        });
        return reply;
    }

    private void delete(Call call) {
        settings(call);
        accounts.write("deleting token", () -> {
            user(call).tokens.remove(call.text("tokenid"));
            acl.forgetHolder(fullId(call));
        });
    }

    private ObjectNode settings(Call call) {
        return accounts.existingToken(fullId(call)).settings();
    }

    private User user(Call call) {
        return accounts.user(call.text("userid"));
    }

    private static String fullId(Call call) {
        return call.text("userid") + "!" + call.text("tokenid");
    }
}
