package dev.purlin.simulator.guest;

import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The cluster's guests. Virtual machines and containers share one range of IDs. */
public final class Guests {
    private final Map<Integer, Guest> guests = new TreeMap<>();

    /** In the order of their IDs. */
    public List<Guest> all() {
        return List.copyOf(guests.values());
    }

    public Optional<Guest> find(int vmid) {
        return Optional.ofNullable(guests.get(vmid));
    }

    /** The guest that the call's {@code node} and {@code vmid} name. One on another node counts as missing. */
    public Guest get(Call call, String type) {
        return get(call.node(), type, call.vmid());
    }

    public Guest get(String node, String type, int vmid) {
        String folder = type.equals("qemu") ? "qemu-server" : type;
        return find(vmid)
                .filter(guest -> guest.node().equals(node) && guest.type().equals(type))
                .orElseThrow(() -> ApiError.failure(
                        "Configuration file 'nodes/" + node + "/" + folder + "/" + vmid + ".conf' does not exist"));
    }

    /** Claims the ID for a stopped guest with an empty configuration. */
    public Guest create(String node, String type, int vmid) {
        find(vmid).ifPresent(other -> {
            throw ApiError.failure(other.noun() + " " + vmid + " already exists on node '" + other.node() + "'");
        });
        var guest = new Guest(vmid, type, node);
        guests.put(vmid, guest);
        return guest;
    }

    public void remove(int vmid) {
        guests.remove(vmid);
    }
}
