package dev.purlin.simulator.access;

import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.Type;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Roles. The built-in ones can only be read. */
final class RoleRoutes {
    private static final Schema ID = Schema.of("roleid!:pve-roleid");

    private final Accounts accounts;
    private final Roles roles;
    private final Acl acl;

    RoleRoutes(Cluster cluster) {
        accounts = cluster.part(Accounts.class);
        roles = cluster.part(Roles.class);
        acl = cluster.part(Acl.class);
    }

    void register(Routes routes) {
        String one = "/access/roles/{roleid}";
        Type privilege = Type.STRING.and(
                roles.allPrivileges()::contains, name -> "invalid format - invalid privilege '" + name + "'\n");
        Schema settings = ID.and(Schema.of("privs:pve-priv-list", Map.of("pve-priv", privilege)));
        routes.get("/access/roles")
                .anyUser()
                .returns(call -> roles.privileges.keySet().stream()
                        .map(id -> Json.object(
                                "roleid",
                                id,
                                "privs",
                                String.join(",", roles.of(id)),
                                "special",
                                roles.isBuiltIn(id))));
        routes.get(one)
                .anyUser()
                .takes(ID)
                .returns(call ->
                        roles.of(call.text("roleid")).stream().collect(Collectors.toMap(name -> name, name -> 1)));
        routes.post("/access/roles")
                .needs("/access", "Sys.Modify")
                .takes(settings)
                .does(this::create);
        routes.put(one)
                .needs("/access", "Sys.Modify")
                .takes(settings.and("append:bool>privs"))
                .does(this::update);
        routes.delete(one).needs("/access", "Sys.Modify").takes(ID).does(this::delete);
    }

    private void create(Call call) {
        String id = call.text("roleid");
        if (id.matches("(?i)PVE.*")) {
            throw ApiError.parameter(
                    "roleid", "cannot use role ID starting with the (case-insensitive) 'PVE' namespace");
        }
        accounts.write(
                "create role",
                () -> ApiError.failIf(
                        roles.privileges.putIfAbsent(id, new TreeSet<>(call.list("privs"))) != null,
                        "role '" + id + "' already exists"));
    }

    private void update(Call call) {
        String id = custom(call, "modified");
        accounts.write("update role", () -> {
            if (!call.flag("append")) {
                roles.of(id).clear();
            }
            roles.of(id).addAll(call.list("privs"));
        });
    }

    private void delete(Call call) {
        String id = custom(call, "deleted");
        accounts.write("delete role", () -> {
            roles.of(id);
            roles.privileges.remove(id);
            acl.entries.keySet().removeIf(entry -> entry.roleid().equals(id));
        });
    }

    private String custom(Call call, String done) {
        String id = call.text("roleid");
        ApiError.failIf(roles.isBuiltIn(id), "auto-generated role '" + id + "' cannot be " + done);
        return id;
    }
}
