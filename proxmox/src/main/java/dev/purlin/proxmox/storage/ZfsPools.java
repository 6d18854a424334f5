package dev.purlin.proxmox.storage;

import dev.purlin.kit.Address;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Problems;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Section;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

final class ZfsPools extends Pools<ZfsPool> {
    private static final Section<ZfsPool> SECTION =
            Section.of(ZfsPool.class, "ZFS pool", "nodes/{nodeName}/disks/zfs", Section.Trait.READ_FROM_LIST);

    ZfsPools(Proxmox proxmox) {
        super(proxmox, SECTION, "zfscreate");
    }

    @Override
    public void review(Optional<ZfsPool> recorded, ZfsPool pool, Problems problems) {
        super.review(recorded, pool, problems);
        if (recorded.isEmpty() && pool.raidlevel().isEmpty()) {
            problems.add("raidlevel", "is empty; give the layout of the new pool");
        }
        recorded.ifPresent(old -> warnUnapplied(old, pool, problems, "ashift", "compression", "addStorage"));
    }

    /** Merely adding or removing one of these must not cost the pool's data. */
    @Override
    public Set<String> replaces(ZfsPool recorded, ZfsPool declared) {
        Value before = Records.toValue(recorded);
        Value now = Records.toValue(declared);
        return Stream.of("ashift", "compression")
                .filter(name -> !before.get(name).isNull()
                        && !now.get(name).isNull()
                        && !before.get(name).equals(now.get(name)))
                .collect(Collectors.toSet());
    }

    /** Only the list proves absence, since asking for a missing pool fails like any command. */
    @Override
    public Optional<ZfsPool> read(Ref<ZfsPool> ref) {
        ZfsPool known = identified(ref);
        return fetch(known).map(listed -> decode(item(known).get(), known));
    }

    /** All that can change in place is how the pool will be deleted. */
    @Override
    public void update(Update<ZfsPool> update) {
        awaitCreation(update);
        if (fetch(identified(update.ref())).isEmpty()) {
            throw update.gone();
        }
    }

    @Override
    public void delete(Ref<ZfsPool> ref) {
        ZfsPool known = identified(ref);
        BooleanSupplier exists = () -> fetch(known).isPresent();
        if (exists.getAsBoolean()) {
            destroy(
                    item(known),
                    known.name(),
                    Params.of("cleanup-config", known.cleanupConfig()).set("cleanup-disks", known.cleanupDisks()),
                    exists);
        }
    }

    /** The installer's pool holds the node's own system. */
    @Override
    public List<Listed> list() {
        return proxmox.onlineNodes().stream()
                .flatMap(node -> SECTION.entries(proxmox, Value.empty().with("nodeName", new Value.Str(node))).stream()
                        .map(SECTION::nameIn)
                        .filter(name -> !name.equals("rpool"))
                        .map(name -> new Listed(node + "/" + name, name)))
                .toList();
    }

    /** Proxmox names the storage that it adds after the pool. */
    @Override
    public List<Address> covers(Ref<ZfsPool> ref) {
        return Stream.concat(
                        addresses(ref).stream(),
                        ref.known().addStorage().filter(adds -> adds).stream()
                                .map(adds -> Address.of("storage", ref.known().name())))
                .toList();
    }
}
