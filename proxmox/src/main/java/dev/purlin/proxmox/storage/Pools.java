package dev.purlin.proxmox.storage;

import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Delete;
import dev.purlin.kit.Effect;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Problems;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Update;
import dev.purlin.kit.request.RequestFailure;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import dev.purlin.proxmox.client.Section;
import dev.purlin.proxmox.client.Sections;
import dev.purlin.proxmox.client.Task;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** ZFS and Ceph pools, which a node makes in a task, so that a reply does not yet mean a pool. */
abstract class Pools<R extends Record> extends Sections<R> {
    static final Duration TIMEOUT = Duration.ofMinutes(30);

    private final String taskType;

    Pools(Proxmox proxmox, Section<R> section, String taskType) {
        super(proxmox, section);
        this.taskType = taskType;
    }

    @Override
    public String create(Create<R> create) {
        R declared = create.declared();
        String id = id(declared);

        // A second request would fight the first for the disks, so after a lost reply its task is looked for.
        Optional<Task> task = all(declared)
                .create(
                        creating(declared),
                        () -> running(declared).isPresent() || fetch(declared).isPresent())
                .map(upid -> new Task(proxmox, upid))
                .or(() -> running(declared));
        try {
            task.ifPresent(own -> own.await("creating the pool " + id, TIMEOUT));
        } catch (ProviderException e) {
            // Unless the task is known to have failed, it may still make the pool.
            if (RequestFailure.isUncertain(e) || fetch(declared).isPresent()) {
                create.exists(id);
            }
            throw e;
        }
        create.exists(id);
        return id;
    }

    private Optional<Task> running(R declared) {
        Value keys = Records.toValue(declared);
        return Task.running(
                        proxmox,
                        keys.get("nodeName").text(),
                        taskType,
                        keys.get("name").text())
                .stream()
                .findFirst();
    }

    /** A pool that a failed run was still making must not be taken for a deleted one. */
    final void awaitCreation(Update<R> update) {
        if (update.resumes()) {
            running(update.declared())
                    .ifPresent(task ->
                            task.outwait("creating the pool " + update.ref().id(), TIMEOUT));
        }
    }

    @Override
    public List<Effect> losses(Delete<R> delete) {
        return List.of(Effect.Kind.DESTROYS.saying(
                delete.doing() + " the pool " + id(delete.ref().known()) + " destroys all data in it"));
    }

    /** A request that is repeated after a lost reply fails on the pool that the first one destroyed. */
    final void destroy(Endpoint pool, String name, Params params, BooleanSupplier remains) {
        try {
            new Task(proxmox, pool.send("DELETE", params)).await("deleting the pool " + name, TIMEOUT);
        } catch (ProxmoxException e) {
            if (remains.getAsBoolean()) {
                throw e;
            }
            Operation.warn("the pool is gone, but " + e.getMessage());
        }
    }

    /** For properties that only a new pool takes, and that are not worth its data. */
    final void warnUnapplied(R recorded, R declared, Problems problems, String... properties) {
        for (String name : properties) {
            Value now = Records.toValue(declared).get(name);
            if (!now.isNull() && !now.equals(Records.toValue(recorded).get(name))) {
                problems.warn(name, "applies only when a pool is created; the existing pool stays as it is");
            }
        }
    }

    final Endpoint all(R known) {
        return section.list(proxmox, Records.toValue(known));
    }

    @Override
    protected List<Need> alsoNeeds(Act act, R resource, Look look) {
        Value properties = Records.toValue(resource);
        boolean defines = Stream.of("addStorage", "addStorages", "removeStorages", "cleanupConfig")
                .anyMatch(flag -> properties.get(flag).equals(new Value.Bool(true)));
        return defines && act != Act.READ
                ? List.of(
                        Privilege.on(proxmox, "/storage", "Datastore.Allocate").listed())
                : List.of();
    }

    @Override
    public List<Address> provides(R resource, boolean isNew) {
        return List.of(dev.purlin.proxmox.needs.Storage.named(
                Records.toValue(resource).get("name").text()));
    }
}
