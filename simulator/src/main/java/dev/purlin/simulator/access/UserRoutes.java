package dev.purlin.simulator.access;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Caller;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.FileText;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.Sections;
import dev.purlin.simulator.realm.Realms;
import java.util.ArrayList;
import java.util.List;

/** Users and their passwords. */
final class UserRoutes {
    private static final String MODIFY = "User.Modify";
    private static final String PASSWORD = "string(8..64)";
    private static final Schema ID = Schema.of("userid!:pve-userid");
    private static final Schema SETTINGS = ID.and("""
            comment:string(..2048) email:email-opt(..254) enable:bool expire:int(0..) firstname:string(..1024)
            lastname:string(..1024) groups:pve-groupid-list keys:~[0-9a-zA-Z!=]{0,4096}~""");

    private final Accounts accounts;
    private final Acl acl;
    private final Sections realms;

    UserRoutes(Cluster cluster) {
        accounts = cluster.part(Accounts.class);
        acl = cluster.part(Acl.class);
        realms = cluster.part(Realms.class).config();
    }

    void register(Routes routes) {
        String one = "/access/users/{userid}";
        routes.get("/access/users").anyUser().takes("enabled:bool full:bool").returns(this::list);
        routes.post("/access/users")
                .allows(UserRoutes::needRealm)
                .allows(UserRoutes::needGroups)
                .takes(SETTINGS.and("password:" + PASSWORD))
                .does(accounts.writing("create user", this::create));
        routes.get(one)
                .allows(call -> needOverUser(call, MODIFY, "Sys.Audit"))
                .takes(ID)
                .returns(this::read);
        routes.put(one)
                .allows(UserRoutes::needGroups)
                .allows(call -> needOverUser(call, MODIFY))
                .takes(SETTINGS.and("append:bool>groups"))
                .does(accounts.writing("update user", call -> apply(call, accounts.user(call.text("userid")))));
        routes.delete(one)
                .allows(UserRoutes::needRealm)
                .allows(call -> needOverUser(call, MODIFY))
                .takes(ID)
                .does(accounts.writing("delete user", call -> delete(call.text("userid"))));
        routes.put("/access/password")
                .noTokens()
                .allows(this::needSelfOrManager)
                .takes(ID.and("password!:" + PASSWORD + " confirmation-password:string(5..64)"))
                .does(this::changePassword);
    }

    void needSelfOrManager(Call call) {
        if (!call.caller().id().equals(call.text("userid"))) {
            needOverUser(call, MODIFY);
        }
    }

    private void needOverUser(Call call, String... anyOf) {
        if (!canOver(call, accounts.user(call.text("userid")), anyOf)) {
            throw ApiError.forbidden("");
        }
    }

    private static boolean canOver(Call call, User user, String... anyOf) {
        return call.can("/access/groups", anyOf)
                || user.groups.stream().anyMatch(group -> call.can("/access/groups/" + group, anyOf));
    }

    private static void needRealm(Call call) {
        call.need("/access/realm/" + Accounts.realm(call.text("userid")), "Realm.AllocateUser");
    }

    private static void needGroups(Call call) {
        if (call.list("groups").isEmpty()) {
            call.need("/access/groups", MODIFY);
        } else if (!call.can("/access/groups", MODIFY)) {
            call.list("groups").forEach(group -> call.need("/access/groups/" + group, MODIFY));
        }
    }

    private List<ObjectNode> list(Call call) {
        var found = new ArrayList<ObjectNode>();
        accounts.users.forEach((id, user) -> {
            long enabled = user.settings.path("enable").asLong();
            boolean visible = id.equals(call.caller().id()) || canOver(call, user, MODIFY, "Sys.Audit");
            if (!visible || call.number("enabled", enabled) != enabled) {
                return;
            }
            ObjectNode entry = user.view().put("userid", id);
            if (realms.has(Accounts.realm(id))) {
                entry.set("realm-type", realms.get(Accounts.realm(id)).get("type"));
            }
            if (call.flag("full")) {
                entry.put("groups", String.join(",", user.groups));
                entry.set("tokens", Json.of(user.tokens.isEmpty() ? null : user.tokenList()));
            }
            found.add(entry);
        });
        return found;
    }

    private ObjectNode read(Call call) {
        User user = accounts.user(call.text("userid"));
        ObjectNode tokens = Json.object();
        user.tokens.forEach((name, token) -> tokens.set(name, token.settings()));
        ObjectNode view = user.view().set("groups", Json.of(user.groups));
        return view.set("tokens", tokens.isEmpty() ? null : tokens);
    }

    private void create(Call call) {
        String id = call.text("userid");
        ApiError.failIf(accounts.users.containsKey(id), "user '" + id + "' already exists");
        var user = new User();
        call.find("password").ifPresent(password -> setPassword(id, user, password));
        apply(call, user);
        accounts.users.put(FileText.reread(id), user);
    }

    private void apply(Call call, User user) {
        List<String> groups = call.list("groups");
        groups.forEach(group -> ApiError.failIf(!accounts.groups.containsKey(group), "no such group '" + group + "'"));
        if (call.has("groups") && !call.flag("append")) {
            user.groups.clear();
        }
        user.groups.addAll(groups);
        Accounts.merge(user.settings, call.options("userid", "password", "groups", "append"));
    }

    /** Deleting a user who does not exist succeeds, and root is always there. */
    private void delete(String id) {
        if (!id.equals(Caller.ROOT)) {
            accounts.users.remove(id);
            acl.forgetHolder(id);
        }
    }

    private void changePassword(Call call) {
        String id = call.text("userid");
        User user = accounts.user(id);
        Caller caller = call.caller();
        if (!caller.isRoot()) {
            if (!caller.id().equals(id)) {
                needRealm(call);
                if (Accounts.realm(id).equals("pam")) {
                    throw ApiError.forbidden("");
                }
            }
            String confirmation = call.find("confirmation-password")
                    .orElseThrow(
                            () -> ApiError.parameter("confirmation-password", "password is required to modify user"));
            ApiError.failIf(!confirmation.equals(accounts.user(caller.id()).password), "invalid credentials");
        }
        setPassword(id, user, call.text("password"));
    }

    /** Root is the only Linux account on the nodes. */
    private void setPassword(String id, User user, String password) {
        String realm = Accounts.realm(id);
        ApiError.failIf(!realms.has(realm), "auth domain '" + realm + "' does not exist");
        String type = realms.get(realm).path("type").asText();
        ApiError.failIf(!type.matches("pam|pve"), "can't set password on auth type '" + type + "'");
        ApiError.failIf(
                type.equals("pam") && !id.equals(Caller.ROOT),
                "change password failed: user '" + id.substring(0, id.lastIndexOf('@')) + "' does not exist");
        user.password = password;
    }
}
