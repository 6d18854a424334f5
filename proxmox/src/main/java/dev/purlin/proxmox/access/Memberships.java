package dev.purlin.proxmox.access;

import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.kit.PlainLifecycle;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.proxmox.client.Demands;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.needs.Names;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

final class Memberships implements PlainLifecycle<Membership> {
    private static final Pattern ID = Pattern.compile("(.+)/(?:vm/(\\d{1,9})|storage/([^/]+))");

    private final Proxmox proxmox;

    Memberships(Proxmox proxmox) {
        this.proxmox = proxmox;
    }

    @Override
    public Optional<Existing> existing(Membership declared) {
        return find(declared)
                .map(found -> Existing.refused(
                        declared.member() + " is in the pool " + declared.poolId() + " already",
                        "import it by the ID " + declared.id()));
    }

    @Override
    public String create(Create<Membership> create) {
        Membership wanted = create.declared();

        Params params = Params.none();
        if (wanted.isGuest() && proxmox.isAtLeast(8, 1)) {
            params.set("allow-move", true);
            proxmox.at("cluster/resources")
                    .with("type", "vm")
                    .get()
                    .valueStream()
                    .filter(guest -> guest.path("vmid").asText().equals(wanted.member()))
                    .flatMap(guest -> Loose.text(guest.path("pool")).stream())
                    .forEach(pool -> Operation.warn("moving guest " + wanted.member() + " out of the pool " + pool));
        }
        settle(wanted, true, params);
        return wanted.id();
    }

    @Override
    public Optional<Membership> read(Ref<Membership> ref) {
        return find(ref.known());
    }

    /** Every input replaces, so only a create that failed after its write gets here. */
    @Override
    public void update(Update<Membership> update) {
        settle(update.declared(), true, Params.none());
    }

    @Override
    public List<Need> needs(Act act, Membership membership, Look look) {
        // Proxmox takes a new member only from someone who may hand on rights to it.
        boolean guest = membership.storageId().isEmpty() || membership.isGuest();
        Privilege least = Privilege.on(
                proxmox,
                (guest ? "/vms/" : "/storage/") + membership.member(),
                guest ? "VM.Allocate" : "Datastore.Allocate",
                "Permissions.Modify");
        return switch (act) {
            case READ -> Demands.at("pools", proxmox, act, membership);
            case DELETE -> Demands.at("pools", proxmox, act, membership, least);
            case CREATE, UPDATE ->
                Demands.at(
                        "pools", proxmox, act, membership, least, Names.pool(proxmox, "poolId", membership.poolId()));
        };
    }

    @Override
    public List<Address> provides(Membership membership, boolean isNew) {
        return List.of(Privilege.ANYONES);
    }

    @Override
    public List<Address> addresses(Ref<Membership> ref) {
        return List.of(Address.of("pool member", ref.known().id()));
    }

    @Override
    public void delete(Ref<Membership> ref) {
        settle(ref.known(), false, Params.of("delete", true));
    }

    /** Proxmox refuses to add or remove a member twice, so each attempt looks first. */
    private void settle(Membership membership, boolean present, Params params) {
        params.set(membership.isGuest() ? "vms" : "storage", membership.member());
        proxmox.requests().converge(() -> {
            if (find(membership).isPresent() != present) {
                Pools.at(proxmox, membership.poolId()).sendOnce("PUT", params);
            }
        });
    }

    @Override
    public Ref<Membership> locate(Ref<Membership> given) {
        Matcher id = ID.matcher(given.id());
        if (!id.matches()) {
            throw new ProviderException("the ID must look like <poolId>/vm/<vmId> or <poolId>/storage/<storageId>");
        }
        Ref<Membership> ref = given.with("poolId", id.group(1));
        return id.group(2) == null
                ? ref.with("storageId", id.group(3))
                : ref.with("vmId", Integer.valueOf(id.group(2)));
    }

    @Override
    public List<Listed> list() {
        // An imported guest declares its own poolId. A datastore is listed once for each node that has it.
        return Pools.all(proxmox).poolIds().stream()
                .flatMap(this::in)
                .filter(member -> !member.isGuest())
                .map(Membership::id)
                .distinct()
                .map(id -> new Listed(id, id))
                .toList();
    }

    private Optional<Membership> find(Membership known) {
        return in(known.poolId()).filter(live -> live.id().equals(known.id())).findFirst();
    }

    private Stream<Membership> in(String pool) {
        return Pools.find(proxmox, pool).stream()
                .flatMap(found -> found.members().stream())
                .map(member -> Membership.of(pool, member));
    }
}
