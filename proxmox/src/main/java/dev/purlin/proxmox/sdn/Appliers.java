package dev.purlin.proxmox.sdn;

import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.PlainLifecycle;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.proxmox.client.Demands;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.needs.Bridge;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** An applier is an action: the cluster holds nothing of it. A failed one stays out of the state, so the next run applies again. */
final class Appliers implements PlainLifecycle<Applier> {
    private final Proxmox proxmox;

    Appliers(Proxmox proxmox) {
        this.proxmox = proxmox;
    }

    @Override
    public String create(Create<Applier> create) {
        if (create.declared().onCreate()) {
            Apply.run(proxmox);
        }
        return String.valueOf(Instant.now().toEpochMilli());
    }

    @Override
    public Optional<Applier> read(Ref<Applier> ref) {
        return Optional.of(ref.known());
    }

    @Override
    public void update(Update<Applier> update) {
        // Every change of a value replaces the resource.
    }

    @Override
    public List<Need> needs(Act act, Applier applier, Look look) {
        boolean applies = act == Act.DELETE ? applier.onDestroy() : applier.onCreate();
        return applies ? Demands.at("cluster/sdn", proxmox, act, applier) : List.of();
    }

    @Override
    public List<Address> provides(Applier applier, boolean isNew) {
        return List.of(Bridge.APPLIED);
    }

    @Override
    public List<Address> addresses(Ref<Applier> ref) {
        return List.of();
    }

    @Override
    public void delete(Ref<Applier> ref) {
        if (ref.known().onDestroy()) {
            Apply.run(proxmox);
        }
    }
}
