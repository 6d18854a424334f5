package dev.purlin.simulator.firewall;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Locks;
import dev.purlin.simulator.core.Route;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A place that has a firewall file, with its path and who may read and change it. */
enum Scope {
    CLUSTER("/cluster", "/", "cluster"),
    NODE("/nodes/{node}", "/nodes/{node}", "host"),
    VM("/nodes/{node}/qemu/{vmid}", "/vms/{vmid}", "vm"),
    CONTAINER("/nodes/{node}/lxc/{vmid}", "/vms/{vmid}", "ct");

    final String base;
    final String environment;
    private final String aclPath;

    Scope(String parent, String aclPath, String environment) {
        this.base = parent + "/firewall";
        this.aclPath = aclPath;
        this.environment = environment;
    }

    boolean isGuest() {
        return this == VM || this == CONTAINER;
    }

    Ruleset file(Call call) {
        Rulesets files = call.cluster().part(Rulesets.class);
        return isGuest() ? files.guest(call.vmid()) : this == NODE ? files.node(call.node()) : files.datacenter;
    }

    /** Whether this file or the cluster's passes the test, which is how references are resolved. */
    boolean sees(Call call, Predicate<Ruleset> test) {
        return test.test(file(call)) || test.test(CLUSTER.file(call));
    }

    /** The alias that a name such as {@code dc/office} stands for. */
    Optional<ObjectNode> alias(Call call, String name) {
        Stream<Ruleset> files = name.startsWith("dc/")
                ? Stream.of(CLUSTER.file(call))
                : name.startsWith("guest/")
                        ? Stream.of(file(call)).filter(own -> isGuest())
                        : Stream.of(file(call), CLUSTER.file(call));
        return files.flatMap(file -> Stream.ofNullable(file.aliases.get(Ruleset.key(name.replaceFirst(".*/", "")))))
                .findFirst();
    }

    Route read(Routes routes, String path) {
        return routes.get(base + path).needs(aclPath, isGuest() ? "VM.Audit" : "Sys.Audit");
    }

    /** Adds a route whose handler runs under the file's lock. */
    void write(Routes routes, String method, String path, Schema parameters, Consumer<Call> handler) {
        routes.add(method, base + path)
                .needs(aclPath, isGuest() ? "VM.Config.Network" : "Sys.Modify")
                .takes(parameters)
                .does(call -> call.cluster()
                        .part(Locks.class)
                        .cluster("firewall-" + lockName(call), () -> handler.accept(call)));
    }

    private String lockName(Call call) {
        return isGuest() ? call.text("vmid") : this == NODE ? "host-" + call.node() : "cluster";
    }
}
