package dev.purlin.proxmox.guest;

import dev.purlin.kit.Lack;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.client.RootLogin;
import dev.purlin.proxmox.needs.Bridge;
import dev.purlin.proxmox.needs.Storage;
import dev.purlin.proxmox.needs.StoredFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/** Collects the needs of a guest's steps. A {@link GuestDriver} says here what each of its keys asks for. */
public final class GuestNeeds {
    /** What happens to a key. Proxmox looks at some things only when the guest starts. */
    public enum Use {
        CREATE,
        CLONE,
        SET,
        UNSET,
        START
    }

    private final Guest guest;
    private final Optional<String> pool;
    private final Privilege.Check check;
    private final Blame<?> blame;
    private final Look look;
    private final Map<String, Long> allocated = new HashMap<>();
    private final List<Need> collected = new ArrayList<>();

    /** The guest is on the node that it is due on, and has the ID 0 if none is chosen yet. */
    GuestNeeds(Guest guest, Optional<String> pool, Privilege.Check check, Blame<?> blame, Look look) {
        this.guest = guest;
        this.pool = pool;
        this.check = check;
        this.blame = blame;
        this.look = look;
    }

    /** A pool's roles hold for its members, and unlike a guest's own they outlast it. */
    static Privilege on(Guest guest, Optional<String> pool, Privilege.Check check, String... names) {
        String own = "/vms/" + (guest.id() == 0 ? "" : guest.id());
        List<String> paths = Stream.concat(pool.stream().map(name -> "/pool/" + name), Stream.of(own))
                .toList();
        return new Privilege(guest.proxmox(), () -> "", paths, List.of(names), check, "");
    }

    /** The needs since the last call. */
    List<Need> take() {
        List<Need> taken = List.copyOf(collected);
        collected.clear();
        return taken;
    }

    Blame<?> blame() {
        return blame;
    }

    public Guest guest() {
        return guest;
    }

    public void add(Need need) {
        collected.add(need);
    }

    public void add(String key, String value, String name, Function<Look, Optional<Lack>> lack) {
        add(Need.of(() -> blame.property(key, value, name), lack));
    }

    /** For what can be told without the server. */
    public void refuse(String key, String why) {
        add(Need.of(() -> blame.property(key), seen -> Optional.of(Lack.of(why))));
    }

    public Privilege onGuest(String... names) {
        return on(guest, pool, check, names);
    }

    public void privilege(String key, String... names) {
        privilege(key, onGuest(names));
    }

    public void privilege(String key, Privilege privilege) {
        add(privilege.askedBy(() -> blame.property(key)));
    }

    public void root(String key) {
        add(new RootLogin(guest.proxmox(), () -> blame.property(key)));
    }

    public Storage storage(String id) {
        return new Storage(guest.proxmox(), guest.node(), id);
    }

    /** A new volume, or more of one. */
    public void allocate(String key, String id, long bytes) {
        Storage storage = storage(id);
        allocated.merge(id, bytes, Long::sum);
        add(key, id, "datastore", seen -> storage.lack(seen, guest.kind().content));
        add(storage.privilege("Datastore.AllocateSpace").askedBy(() -> blame.property(key, id, "datastore")));
        // What the predecessor frees is not known.
        add(
                key,
                id,
                "datastore",
                seen -> storage.lackOfRoom(seen, allocated.getOrDefault(id, 0L))
                        .map(lack -> lack.stopping(lack.stops() && check != Privilege.Check.GUEST_MADE_ANEW)));
    }

    public void file(String key, String id, boolean stops) {
        var file = new StoredFile(guest.proxmox(), guest.node(), id);
        add(key, id, "", seen -> file.lack(seen).map(lack -> lack.stopping(stops)));
    }

    /** The right to use a volume that is there already. That of another guest takes more than is checked. */
    public void reading(String key, String id) {
        var file = new StoredFile(guest.proxmox(), guest.node(), id);
        Privilege privilege = file.content().matches("iso|vztmpl|import")
                ? file.storage().privilege("Datastore.Audit", "Datastore.AllocateSpace", "Datastore.Allocate")
                : file.storage().privilege("Datastore.Allocate").listed();
        add(privilege.askedBy(() -> blame.property(key, id, "")));
    }

    /** {@code stops} says whether a missing bridge fails the deployment. */
    public void card(String key, PropertyString card, Use use, BooleanSupplier stops) {
        card.get("bridge").ifPresent(name -> {
            var bridge = new Bridge(guest.proxmox(), guest.node(), name);
            if (use != Use.START) {
                add(bridge.using(
                                look,
                                card.get("tag")
                                        .or(() -> card.get("trunks").map(vlans -> vlans.replaceFirst("\\D.*", ""))))
                        .askedBy(() -> blame.property(key, name, "bridge")));
            }
            if (use != Use.UNSET && use != Use.CLONE) {
                add(key, name, "bridge", seen -> bridge.lack(seen).map(lack -> lack.stopping(stops.getAsBoolean())));
            }
        });
    }
}
