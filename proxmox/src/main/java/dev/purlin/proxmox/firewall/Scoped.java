package dev.purlin.proxmox.firewall;

import dev.purlin.kit.Act;
import dev.purlin.kit.Lifecycle;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Plan;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.proxmox.client.Demands;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.Proxmox;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A lifecycle of something in a firewall file. Moving it to another file replaces it; following its guest does not. */
abstract class Scoped<R extends Record> implements Lifecycle<R> {
    final Proxmox proxmox;

    Scoped(Proxmox proxmox) {
        this.proxmox = proxmox;
    }

    Scope scope(R resource) {
        return Scope.of(resource);
    }

    /** The object, if its scope exists and has it. */
    abstract Optional<R> find(Scope scope, R known);

    @Override
    public final Optional<R> read(Ref<R> ref) {
        Scope scope = scope(ref.known());
        return scope.exists(proxmox) ? find(scope, ref.known()) : Optional.empty();
    }

    @Override
    public final List<Need> needs(Act act, R resource, Look look) {
        Scope scope = scope(resource);
        return !scope.isKnown() && !scope.isGuest()
                ? List.of()
                : scope.guestPath()
                        .map(path -> List.<Need>of(
                                Privilege.on(proxmox, path, act == Act.READ ? "VM.Audit" : "VM.Config.Network")))
                        .orElseGet(() -> Demands.at(
                                scope.isNode() ? "nodes/{nodeName}" : "cluster/firewall", proxmox, act, scope));
    }

    @Override
    public final Set<String> replaces(R recorded, R declared) {
        Scope scope = scope(declared);
        return scope.sharesFileWith(scope(recorded)) && (scope.isGuest() || scope.isKnown())
                ? Set.of()
                : Set.of("nodeName");
    }

    /** Deleting the old one afterwards would take away what the new one has just written. */
    @Override
    public final boolean collides(R recorded, R declared) {
        return !scope(declared).isKnown() || scope(declared).sharesFileWith(scope(recorded));
    }

    /** The guest may have moved, and its old node may be gone, so an update goes to the declared scope. */
    @Override
    public final Plan planUpdate(Update<R> update) {
        Scope scope = scope(update.declared());
        if (!update.problems().isKnown("")) {
            return Plan.of();
        }
        if (!scope.exists(proxmox)) {
            throw update.gone();
        }
        return planUpdate(update, scope);
    }

    abstract Plan planUpdate(Update<R> update, Scope scope);
}
