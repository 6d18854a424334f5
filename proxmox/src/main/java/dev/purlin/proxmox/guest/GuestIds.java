package dev.purlin.proxmox.guest;

import dev.purlin.kit.Address;
import dev.purlin.kit.Existing;
import dev.purlin.kit.ProviderException;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import dev.purlin.proxmox.client.ProxmoxSettings.IdRange;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Chooses IDs for new guests. Proxmox reserves none, so only a create that succeeds proves that one was free. */
public final class GuestIds {
    private static final int MOST_CONFLICTS = 100;

    private final Proxmox proxmox;

    public GuestIds(Proxmox proxmox) {
        this.proxmox = proxmox;
    }

    /** Creates a guest under the wanted ID, or else under automatic ones until no one else is quicker. */
    void claim(Optional<Integer> wanted, IntConsumer create) {
        for (int conflicts = 0; ; conflicts++) {
            int id = wanted.orElseGet(this::next);
            spent().add(id);
            try {
                create.accept(id);
                return;
            } catch (ProxmoxException e) {
                if (!e.is(ProxmoxException.Kind.EXISTS) || conflicts == MOST_CONFLICTS) {
                    throw e;
                }
                if (wanted.isPresent()) {
                    throw new ProviderException(
                            taken(String.valueOf(e.getMessage())).message(), e);
                }
            }
        }
    }

    /** What a resource that makes the guest provides. */
    public static Address named(int id) {
        return Address.of("guest", id);
    }

    static Existing taken(String finding) {
        return Existing.refused(finding, "choose another ID, or import the guest that has this one");
    }

    /** Whether no guest has the ID. Unlike the cluster's list, the answer neither lags nor depends on privileges. */
    public boolean isFree(int id) {
        try {
            proxmox.at("cluster/nextid").with("vmid", id).get();
            return true;
        } catch (ProxmoxException e) {
            if (e.is(ProxmoxException.Kind.EXISTS)) {
                return false;
            }
            throw e;
        }
    }

    /** The IDs that this run has tried or found taken. */
    private Set<Integer> spent() {
        return proxmox.once("spent guest IDs", ConcurrentHashMap::newKeySet);
    }

    private int next() {
        Optional<IdRange> range = proxmox.settings().randomIds();
        IntStream candidates = range.map(GuestIds::fromAnywhereIn).orElseGet(this::fromLowestFree);
        return candidates
                .filter(id -> spent().add(id) && isFree(id))
                .findFirst()
                .orElseThrow(() -> new ProviderException(
                        "every guest ID from randomVmIdStart to randomVmIdEnd is taken; widen that range"));
    }

    private IntStream fromLowestFree() {
        return IntStream.iterate((int) Loose.whole(proxmox.at("cluster/nextid").get()), id -> id + 1);
    }

    private static IntStream fromAnywhereIn(IdRange range) {
        int size = range.last() - range.first() + 1;
        int start = ThreadLocalRandom.current().nextInt(size);
        return IntStream.range(0, size).map(step -> range.first() + (start + step) % size);
    }
}
