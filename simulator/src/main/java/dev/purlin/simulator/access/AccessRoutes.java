package dev.purlin.simulator.access;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import java.util.List;
import java.util.stream.Stream;

/** {@code /access}, without the realms. */
public final class AccessRoutes {
    private static final List<String> TOP_PATHS =
            List.of("/", "/access", "/access/groups", "/nodes", "/pool", "/sdn", "/storage", "/vms");

    private AccessRoutes() {}

    public static void register(Routes routes, Cluster cluster) {
        cluster.part(UserRoutes.class).register(routes);
        cluster.part(TokenRoutes.class).register(routes);
        cluster.part(GroupRoutes.class).register(routes);
        cluster.part(RoleRoutes.class).register(routes);
        cluster.part(AclRoutes.class).register(routes);

        routes.get("/access/ticket").anyUser().returns(call -> null);
        routes.post("/access/ticket")
                .anyUser()
                .takes("username!:string(..64) password! realm:pve-realm otp tfa-challenge new-format:bool")
                .returns(cluster.part(Logins.class)::logIn);
        routes.get("/access/permissions")
                .anyUser()
                .takes("path userid:~[^\\s:/]+@[A-Za-z][\\w.-]+(![A-Za-z][\\w.-]+)?~")
                .returns(call -> permissions(call, cluster.part(Acl.class)));
    }

    private static ObjectNode permissions(Call call, Acl acl) {
        String self = call.caller().id();
        String id = call.find("userid").orElse(self);
        if (!id.equals(self) && !acl.caller(id).user().equals(self)) {
            call.need("/access", "Sys.Audit");
        }
        Stream<String> known =
                Stream.concat(TOP_PATHS.stream(), acl.entries.keySet().stream().map(Acl.Entry::path));
        ObjectNode byPath = Json.object();
        call.find("path").map(Stream::of).orElse(known).forEach(path -> {
            ObjectNode privileges = Json.object();
            acl.privileges(id, path).forEach((privilege, propagates) -> privileges.set(privilege, Json.of(propagates)));
            if (!privileges.isEmpty() || call.has("path")) {
                byPath.set(path, privileges);
            }
        });
        return byPath;
    }
}
