package dev.purlin.proxmox.vm;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.CreateOnly;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Named;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.proxmox.guest.Guests;
import dev.purlin.proxmox.guest.Origin;
import dev.purlin.proxmox.guest.Power;
import dev.purlin.proxmox.guest.Restore;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Settings;
import dev.purlin.proxmox.vm.device.Agent;
import dev.purlin.proxmox.vm.device.Defaults;
import dev.purlin.proxmox.vm.device.Disk;
import dev.purlin.proxmox.vm.device.Memory;
import dev.purlin.proxmox.vm.device.NetworkDevice;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

@Doc("A virtual machine with all its devices, created from nothing, as a clone or from a backup.")
@ImportId({"<node>/<VM ID>", "<VM ID>"})
record VmLegacy(
        @Doc("The node that the VM is on. A change replaces the VM unless `migrate` is set.")
        String nodeName,

        @Doc("The VM's ID; by default a free one. A change replaces the VM.") @Computed @Key
        Optional<Integer> vmId,

        @Doc("The VM or template to clone. What the program leaves out is inherited from it.")
        @Named("clone")
        @CreateOnly
        Optional<Clone> source,

        @Doc(Restore.DOC) @CreateOnly Optional<Restore> restore,

        @Doc("The pool that the VM is in. Leaving it out keeps the VM where it is.") @Computed(optional = true)
        Optional<String> poolId,

        @Doc("Whether the VM runs. A template never does.") @Default("true")
        boolean started,

        @Doc("Turns the VM into a template, which cannot be undone.") @Default("false")
        boolean template,

        @Doc("The QEMU guest agent.") @Shared Optional<Agent> agent,
        @Inline Basics basics,
        @Inline Hardware hardware,
        @Inline Addresses addresses,
        @Inline VmHandling handling,
        @Inline VmNotes notes)
        implements VmRecord<VmLegacy>, Checked {
    /** What older programs give as the ID to have one chosen. */
    private static final int ANY_ID = -1;

    record Clone(
            @Doc("The ID of the VM or template.") @Range(min = 100)
            int vmId,

            @Doc("Its node; by default it is looked up.") Optional<String> nodeName,

            @Doc("The storage for the copies of its disks; by default the same as theirs.")
            Optional<String> datastoreId,

            @Doc("Copies the disks, instead of linking to a template's.") @Default("true")
            boolean full,

            @Doc("How often a clone that fails is tried in all. Waiting for a lock does not count.") @Default("1")
            int retries)
            implements Checked {
        @Override
        public void check(Problems problems) {
            if (!full && !datastoreId.orElse("").isEmpty()) {
                problems.add("datastoreId", "is only for full clones; remove it, or set full", "full");
            }
        }
    }

    @Override
    public void check(Problems problems) {
        problems.atMostOne("clone", "restore");
        if (vmId.filter(id -> id != ANY_ID && (id < 100 || id > 999_999_999)).isPresent()) {
            problems.add("vmId", "must be from 100 to 999999999; leave it out to have one chosen");
        }
        if (origin().isEmpty() && problems.isLeftOut("memory.dedicated")) {
            checkFloating(Defaults.or(Optional.empty(), Memory.class), problems);
        }
        List<String> macs = addresses.macAddresses();
        List<NetworkDevice> cards = hardware.networkDevices();
        if (macs.size() > cards.size() && origin().isEmpty()) {
            problems.add(
                    "macAddresses", "has more addresses than there are networkDevices; remove some", "networkDevices");
        }
        for (int i = 0; i < Math.min(macs.size(), cards.size()); i++) {
            String own = "networkDevices[" + i + "].macAddress";
            if (!cards.get(i).macAddress().orElse(macs.get(i)).equalsIgnoreCase(macs.get(i))) {
                problems.add("macAddresses[" + i + "]", "differs from " + own + "; remove one of them", own);
            }
        }
    }

    @Override
    public String name() {
        return basics.name();
    }

    @Override
    public Optional<Integer> wantedId() {
        return vmId.filter(id -> id != ANY_ID);
    }

    @Override
    public Power power() {
        return Power.of(template, started);
    }

    @Override
    public Optional<Origin> origin() {
        return source.map(clone -> new Origin(
                        clone.vmId,
                        clone.nodeName.orElse(""),
                        clone.full,
                        clone.datastoreId.orElse(""),
                        "",
                        "",
                        Optional.empty(),
                        clone.retries))
                .or(() -> restore.map(Restore::origin));
    }

    @Override
    public Optional<String> pool(Optional<String> present) {
        return poolId.filter(pool -> !pool.isEmpty()).or(() -> present);
    }

    @Override
    public Optional<Agent> awaitedAgent() {
        return agent.filter(Agent::isAskedForAddresses);
    }

    @Override
    public Optional<Duration> agentTime() {
        return Timeouts.parse(agent.map(Agent::timeout));
    }

    @Override
    public VmLegacy observe(Guests.Found found, boolean all) {
        Config config = Config.of(found);
        boolean isTemplate = config.flag("template", false);
        Agent liveAgent = Agent.read(config, Defaults.or(agent, Agent.class));
        boolean listedRunning = found.listing()
                .filter(row -> row.path("status").asText().equals("running"))
                .isPresent();
        boolean asks = !isTemplate && liveAgent.isAskedForAddresses() && (started || listedRunning);
        Optional<List<GuestAgent.Interface>> interfaces =
                asks ? new GuestAgent(found.guest()).interfaces() : Optional.empty();
        // The agent's answer spares a request, as does a list that agrees with what is known.
        boolean running = !isTemplate
                && (interfaces.isPresent()
                        || (asks && started && listedRunning)
                        || found.guest().isSeenRunning());
        return new VmLegacy(
                found.guest().node(),
                vmId.filter(id -> id == ANY_ID).or(() -> Optional.of(config.id())),
                source,
                restore,
                found.pool(poolId),
                isTemplate ? started : running,
                isTemplate,
                Optional.of(liveAgent),
                basics.observe(config),
                hardware.observe(config, all),
                addresses.observe(config, interfaces.orElse(List.of())),
                handling,
                notes.seeing(found, nodeName, running, handling));
    }

    @Override
    public VmLegacy narrowedTo(VmLegacy given, Config live) {
        return with(hardware.narrowedTo(given.hardware, live), addresses.narrowedTo(given.addresses));
    }

    @Override
    public VmLegacy completed(VmLegacy given, Config live) {
        return with(hardware.completed(given.hardware, live), addresses);
    }

    @Override
    public VmLegacy widenedTo(VmLegacy declared, Supplier<Optional<Config>> live) {
        Set<Disk> named = hardware.disksNewIn(declared.hardware);
        return named.isEmpty()
                ? this
                : live.get()
                        .map(config -> with(hardware.withDisks(named, config), addresses))
                        .orElse(this);
    }

    @Override
    public void reviewNew(Optional<Config> original, Problems problems) {
        if (origin().isEmpty() && problems.isLeftOut("disks")) {
            problems.warn("disks", "is not set, so the VM gets no disk; declare one, or say so with an empty list");
        }
        if (problems.isLeftOut("memory.dedicated")) {
            original.ifPresent(config -> checkFloating(Memory.read(config), problems));
        }
    }

    private void checkFloating(Memory inherited, Problems problems) {
        hardware.memory()
                .ifPresent(memory ->
                        memory.checkFloating(inherited.dedicated(), problems.at(PropertyPath.ROOT.at("memory"))));
    }

    private VmLegacy with(Hardware devices, Addresses seen) {
        return new VmLegacy(
                nodeName, vmId, source, restore, poolId, started, template, agent, basics, devices, seen, handling,
                notes);
    }

    @Override
    public void write(Settings out) {
        basics.write(out);
        Defaults.or(agent, Agent.class).write(out);
        hardware.write(out);
        addresses.write(out, hardware.networkDevices());
    }
}
