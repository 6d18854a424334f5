package dev.purlin.proxmox.realm;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.kit.PlainLifecycle;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.Write;
import dev.purlin.proxmox.client.Codec;
import dev.purlin.proxmox.client.Demands;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Task;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The lifecycle of a sync. It leaves nothing on the server to read or delete, and lasts as long as its realm. */
final class Syncs implements PlainLifecycle<Sync> {
    private static final Duration TIMEOUT = Duration.ofMinutes(30);

    private final Proxmox proxmox;

    Syncs(Proxmox proxmox) {
        this.proxmox = proxmox;
    }

    @Override
    public String create(Create<Sync> create) {
        run(create);
        return create.declared().realm();
    }

    @Override
    public Optional<Sync> read(Ref<Sync> ref) {
        return realm(ref.id()).find().map(found -> ref.with("realm", ref.id()).known());
    }

    @Override
    public void update(Update<Sync> update) {
        run(update);
    }

    @Override
    public List<Need> needs(Act act, Sync sync, Look look) {
        return Demands.at("access/domains/{realm}/sync", proxmox, act, sync);
    }

    @Override
    public List<Address> addresses(Ref<Sync> ref) {
        return List.of();
    }

    @Override
    public void delete(Ref<Sync> ref) {}

    private void run(Write<Sync> write) {
        Sync sync = write.declared();
        // A second sync changes nothing that the first has not, so the request may be repeated.
        JsonNode started =
                realm(sync.realm()).at("sync").send("POST", Codec.encode(sync).without("realm"));
        var task = new Task(proxmox, started);
        task.await("syncing realm " + sync.realm(), TIMEOUT);
        if (sync.dryRun().orElse(false)) {
            Operation.info(String.join("\n", task.log()));
        }
        write.observed(sync);
    }

    private Endpoint realm(String name) {
        return proxmox.at(Realm.PATH).at(name);
    }
}
