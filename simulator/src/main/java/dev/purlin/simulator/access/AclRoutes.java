package dev.purlin.simulator.access;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Caller;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reading and changing the access control list. */
public final class AclRoutes {
    private static final String MODIFY = "Permissions.Modify";
    private static final List<String> HOLDERS = List.of("group", "user", "token");
    private static final Map<String, String> OWNERS =
            Map.of("storage", "Datastore.Allocate", "vms", "VM.Allocate", "pool", "Pool.Allocate");
    private static final Pattern PATH =
            Pattern.compile(("/|/access|/sdn|/(access/groups|access/realm|nodes|storage)(/N)?"
                            + "|/pool(/N){0,3}|/mapping(/N){0,2}|/vms(/[1-9]\\d{2,})?"
                            + "|/sdn/(controllers|dns|fabrics|ipams|prefix-lists|route-maps)(/N)?|/sdn/zones(/N(/N(/[1-9]\\d{0,3})?)?)?")
                    .replace("N", "[\\w.-]+"));

    private final Accounts accounts;
    private final Roles roles;
    private final Acl acl;

    AclRoutes(Cluster cluster) {
        accounts = cluster.part(Accounts.class);
        roles = cluster.part(Roles.class);
        acl = cluster.part(Acl.class);
    }

    void register(Routes routes) {
        routes.get("/access/acl").anyUser().returns(this::list);
        routes.put("/access/acl")
                .allows(call -> needModify(call, Acl.normalize(call.text("path"))))
                .takes("""
                        path! roles!:pve-roleid-list users:pve-userid-list groups:pve-groupid-list tokens:pve-tokenid-list
                        propagate:bool delete:bool""")
                .does(call -> {
                    String path = checkedPath(call);
                    accounts.write("ACL update", () -> update(call, path));
                });
    }

    /** Whoever may allocate a storage, guest or pool may also hand out access to it. */
    public static void needModify(Call call, String path) {
        call.needAny(path, modifiers(path));
    }

    private static String[] modifiers(String path) {
        String owner = OWNERS.get(path.replaceFirst("^/(\\w+)/.+", "$1"));
        return owner == null ? new String[] {MODIFY} : new String[] {MODIFY, owner};
    }

    private Stream<ObjectNode> list(Call call) {
        return acl.entries.keySet().stream()
                .filter(entry -> call.can("/access", "Sys.Audit") || call.can(entry.path(), modifiers(entry.path())))
                .map(entry -> Json.object(
                        "path", entry.path(),
                        "type", entry.type(),
                        "ugid", entry.ugid(),
                        "roleid", entry.roleid(),
                        "propagate", acl.entries.get(entry)));
    }

    private static String checkedPath(Call call) {
        if (HOLDERS.stream().allMatch(type -> call.text(type + "s").isEmpty())) {
            throw ApiError.parameters(HOLDERS.stream()
                    .collect(Collectors.toMap(
                            type -> type + "s", type -> "either 'users', 'groups' or 'tokens' is required.")));
        }
        String path = Acl.normalize(call.text("path"));
        if (!call.text("path").matches("[\\w./-]+")
                || (!call.flag("delete") && !PATH.matcher(path).matches())) {
            throw ApiError.parameter("path", "invalid ACL path '" + call.text("path") + "'");
        }
        return path;
    }

    private void update(Call call, String path) {
        var named = new ArrayList<Acl.Entry>();
        for (String role : call.list("roles")) {
            checkGrantable(call, path, role);
            HOLDERS.forEach(type -> call.list(type + "s").forEach(id -> named.add(entry(path, type, id, role))));
        }
        if (call.flag("delete")) {
            named.forEach(acl.entries::remove);
        } else {
            // An entry for root is accepted, but user.cfg is written without it.
            named.stream()
                    .filter(entry -> !entry.ugid().equals(Caller.ROOT))
                    .forEach(entry -> acl.entries.put(entry, call.flag("propagate", true)));
        }
    }

    private void checkGrantable(Call call, String path, String role) {
        Set<String> granted = roles.of(role);
        Map<String, Boolean> held = acl.privileges(call.caller().id(), path);
        if (held.containsKey(MODIFY)) {
            return;
        }
        String cannot = "Cannot " + (call.flag("delete") ? "remove" : "add") + " role '" + role + "' ";
        String requires = "- requires '" + MODIFY + "'";
        ApiError.refuseIf(
                !held.keySet().containsAll(granted), "role", cannot + requires + " or superset of privileges.");
        ApiError.refuseIf(
                call.flag("propagate", true)
                        && !call.flag("delete")
                        && granted.stream().anyMatch(name -> !held.getOrDefault(name, false)),
                "role",
                cannot + "with propagation " + requires + " or propagated superset of privileges.");
        ApiError.refuseIf(role.equals("NoAccess"), "role", cannot + requires);
    }

    private Acl.Entry entry(String path, String type, String id, String role) {
        switch (type) {
            case "group" -> accounts.group(id);
            case "token" -> accounts.existingToken(id);
            default -> ApiError.failIf(!accounts.users.containsKey(id), "user '" + id + "' does not exist");
        }
        return new Acl.Entry(path, type, id, role);
    }
}
