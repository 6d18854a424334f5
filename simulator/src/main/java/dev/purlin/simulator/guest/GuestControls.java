package dev.purlin.simulator.guest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.simulator.storage.Volume;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How guests behave where no API call decides it, for {@code simulator.edit(GuestControls.class, ...)}. Refusals, lock
 * timeouts and warnings in tasks are faults of the simulator instead.
 */
public final class GuestControls {
    /** What a guest has been asked since it started. */
    private static final class Boot {
        private int agentCalls;
        private int polls;
    }

    private final Cluster cluster;
    private final Guests guests;
    private int silentAgentCalls;
    private List<List<Nic>> interfaces = List.of();
    private boolean ignoreShutdown;
    private final Set<String> cpuModels = new HashSet<>();
    private List<ObjectNode> staleList = List.of();
    private int staleListings;

    GuestControls(Cluster cluster) {
        this.cluster = cluster;
        guests = cluster.part(Guests.class);
    }

    /** After each start, this many calls find that the agent is not running. */
    public void delayAgent(int calls) {
        silentAgentCalls = calls;
    }

    public void noAgent() {
        delayAgent(Integer.MAX_VALUE);
    }

    /** After each start, a guest reports these interfaces in turn, and then stays with the last. */
    public void showInterfaces(List<List<Nic>> successivePolls) {
        interfaces = List.copyOf(successivePolls);
    }

    /** Guests no longer react to a request to shut down, so that it times out unless it is forced. */
    public void ignoreShutdown() {
        ignoreShutdown = true;
    }

    /** Defines a CPU model, as an entry in {@code cpu-models.conf} does. Machines name it {@code custom-NAME}. */
    public void addCpuModel(String name) {
        cpuModels.add(name);
    }

    public boolean hasCpuModel(String name) {
        return cpuModels.contains(name);
    }

    /** The next listings of {@code /cluster/resources} show the guests as they are now. */
    public void lagClusterList(int listings) {
        staleList = summaries().toList();
        staleListings = listings;
    }

    /** Puts a guest on another node, as HA does after a failure. Its local volumes follow, as if replicated. */
    public void moveByHa(int vmid, String node) {
        Guest guest = guests.find(vmid).orElseThrow();
        List<Volume> local = cluster.part(Storages.class).volumes().stream()
                .filter(volume -> volume.owner() == vmid && volume.node().equals(guest.node()))
                .toList();
        guest.moveTo(node);
        local.forEach(volume -> cluster.part(Disks.class).transfer(volume, guest, volume.storage()));
    }

    /** The guests for one listing of {@code /cluster/resources}. */
    public Stream<ObjectNode> listing() {
        if (staleListings == 0) {
            return summaries();
        }
        staleListings--;
        return staleList.stream().map(ObjectNode::deepCopy);
    }

    /** Counts one call to the guest's agent, and tells whether it answers. */
    public boolean callAgent(Guest guest) {
        return boot(guest).agentCalls++ >= silentAgentCalls;
    }

    /** Counts one poll, and gives its interfaces: the configured ones, unless a test has chosen others. */
    public List<Nic> poll(Guest guest, Stream<Nic> configured) {
        int poll = boot(guest).polls++;
        return interfaces.isEmpty()
                ? Stream.concat(Stream.of(Nic.LOOPBACK), configured).toList()
                : interfaces.get(Math.min(poll, interfaces.size() - 1));
    }

    private Stream<ObjectNode> summaries() {
        return guests.all().stream().map(guest -> {
            ObjectNode summary = guest.summary();
            cluster.part(Ties.class).ha().state(guest).ifPresent(state -> summary.put("hastate", state));
            return summary;
        });
    }

    boolean ignoresShutdown() {
        return ignoreShutdown;
    }

    static void booted(Guest guest) {
        boot(guest).agentCalls = 0;
        boot(guest).polls = 0;
    }

    private static Boot boot(Guest guest) {
        return guest.part(Boot.class, Boot::new);
    }

    public Stream<String> cpuModels() {
        return cpuModels.stream().sorted();
    }
}
