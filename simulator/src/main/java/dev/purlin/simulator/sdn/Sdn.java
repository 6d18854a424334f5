package dev.purlin.simulator.sdn;

import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Locks;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.SectionRoutes;
import dev.purlin.simulator.core.Sections;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/** The SDN configuration: files that take edits, the copy of them that runs, and the global lock. */
final class Sdn {
    static final String LOCK = "domain-sdn";
    static final String VIEWS = "pending:bool running:bool";
    static final String[] READ = {"SDN.Audit", "SDN.Allocate"};
    static final String ALLOCATE = "SDN.Allocate";

    final Staged zones = new Staged("sdn '%s' does not exist");
    final Staged vnets = new Staged("sdn vnet '%s' does not exist");
    final Staged subnets = new Staged("sdn subnet '%s' does not exist");
    final Staged controllers = new Staged("sdn '%s' does not exist");
    final Staged fabrics = new Staged("fabric '%s' does not exist in configuration");

    /** Named {@code <fabric>_<node>}. */
    final Staged fabricNodes = new Staged("node '%s' does not exist");

    /** DNS servers take effect at once. */
    final Sections dns = new Sections("sdn '%s' does not exist");

    private final Cluster cluster;
    private String token = "";

    Sdn(Cluster cluster) {
        this.cluster = cluster;
    }

    List<Staged> files() {
        return List.of(zones, vnets, subnets, controllers, fabrics, fabricNodes);
    }

    /** Runs a write, unless the global lock is held under another token than the call's. */
    void write(Call call, String failure, Runnable body) {
        ApiError.prefixed(
                failure,
                () -> cluster.part(Locks.class).cluster(LOCK, () -> {
                    ApiError.failIf(
                            !token.isEmpty() && !token.equals(call.text("lock-token")),
                            ApiError.at("invalid lock token provided!", "Network/SDN.pm line 291"));
                    body.run();
                }));
    }

    /** The routes of a file, whose writes may carry the lock's token. */
    static SectionRoutes routes(Sections file, String noun, String id) {
        return new SectionRoutes(file, id)
                .createTakes("lock-token")
                .updateTakes("lock-token digest:string(..64) delete:pve-configid-list")
                .duplicate("sdn " + noun + " object ID '%s' already defined")
                .locked(LOCK, "");
    }

    /** Serves the three writes on a file. The rules say who may create, and who may change or delete;
     * the latter is also asked for root, as it may fail for a missing object. */
    void serveWrites(Routes routes, String noun, SectionRoutes file, Consumer<Call> creator, Consumer<Call> editor) {
        String all = "/cluster/sdn/" + noun + "s";
        String one = all + "/{" + noun + "}";
        String failed = " sdn " + noun + " object failed";
        routes.post(all)
                .allows(creator)
                .takes(file.createSchema())
                .does(call -> write(
                        call, "create" + failed, noun.equals("vnet") ? () -> file.create(call) : file.prepare(call)));
        routes.put(one).allows(editor).takes(file.updateSchema()).does(call -> {
            editor.accept(call);
            write(call, "update" + failed, () -> file.update(call));
        });
        routes.delete(one).allows(editor).takes("lock-token").does(call -> {
            editor.accept(call);
            write(call, "delete" + failed, () -> file.delete(call));
        });
    }

    void lock() {
        token = UUID.randomUUID().toString();
    }

    void unlock() {
        token = "";
    }

    String token() {
        return token;
    }
}
