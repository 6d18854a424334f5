package dev.purlin.proxmox.firewall;

import dev.purlin.kit.Lifecycle;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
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

    /** The scope that an update writes to. The guest may have moved, and its old node may be gone. */
    final Scope target(Update<R> update) {
        Scope scope = scope(update.declared());
        if (!scope.exists(proxmox)) {
            throw update.gone();
        }
        return scope;
    }

    /** Repeats a read and the write that follows from it, while the digest is stale or the reply is lost. */
    final void persist(Runnable readThenWrite) {
        proxmox.retrying(ProxmoxException.Kind.UNCERTAIN, proxmox.retryBudget(), () -> {
            proxmox.guarded(readThenWrite);
            return true;
        });
    }
}
