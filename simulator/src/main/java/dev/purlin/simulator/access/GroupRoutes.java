package dev.purlin.simulator.access;

import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;

/** Groups. Who belongs to one is set on the user. */
final class GroupRoutes {
    private static final String PATH = "/access/groups";
    private static final String ALLOCATE = "Group.Allocate";
    private static final Schema ID = Schema.of("groupid!:pve-groupid");

    private final Accounts accounts;
    private final Acl acl;

    GroupRoutes(Cluster cluster) {
        accounts = cluster.part(Accounts.class);
        acl = cluster.part(Acl.class);
    }

    void register(Routes routes) {
        String one = PATH + "/{groupid}";
        routes.get(PATH)
                .anyUser()
                .returns(call -> accounts.groups.keySet().stream()
                        .filter(id -> call.can(PATH + "/" + id, "User.Modify", "Sys.Audit", ALLOCATE))
                        .map(id -> accounts.group(id)
                                .deepCopy()
                                .put("groupid", id)
                                .put("users", String.join(",", accounts.members(id)))));
        routes.get(one)
                .needsAny(PATH, "Sys.Audit", ALLOCATE)
                .takes(ID)
                .returns(call ->
                        accounts.group(id(call)).deepCopy().set("members", Json.of(accounts.members(id(call)))));
        routes.post(PATH)
                .needs(PATH, ALLOCATE)
                .takes(ID.and("comment"))
                .does(accounts.writing("create group", this::create));
        routes.put(one)
                .needs(PATH, ALLOCATE)
                .takes(ID.and("comment"))
                .does(accounts.writing("update group", this::update));
        routes.delete(one).needs(PATH, ALLOCATE).takes(ID).does(accounts.writing("delete group", this::delete));
    }

    private void create(Call call) {
        ApiError.failIf(
                accounts.groups.putIfAbsent(id(call), Json.object()) != null,
                "group '" + id(call) + "' already exists");
        update(call);
    }

    private void update(Call call) {
        Accounts.merge(accounts.group(id(call)), call.options("groupid"));
    }

    private void delete(Call call) {
        accounts.group(id(call));
        accounts.groups.remove(id(call));
        accounts.users.values().forEach(user -> user.groups.remove(id(call)));
        acl.forgetHolder(id(call));
    }

    private static String id(Call call) {
        return call.text("groupid");
    }
}
