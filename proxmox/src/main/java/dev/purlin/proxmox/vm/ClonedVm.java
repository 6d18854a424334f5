package dev.purlin.proxmox.vm;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.CreateOnly;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Named;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.guest.Guests;
import dev.purlin.proxmox.guest.Origin;
import dev.purlin.proxmox.guest.Power;
import dev.purlin.proxmox.guest.Tag;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Settings;
import dev.purlin.proxmox.vm.device.Defaults;
import dev.purlin.proxmox.vm.device.DiskOptions;
import dev.purlin.proxmox.vm.device.Forms;
import dev.purlin.proxmox.vm.device.MemoryOptions;
import dev.purlin.proxmox.vm.device.NetworkOptions;
import dev.purlin.proxmox.vm.device.RngOptions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

@Doc(
        "A clone of which only what the program declares is managed. Taking something out of the program leaves it on the VM.")
@ImportId({"<node>/<VM ID>", "<VM ID>"})
record ClonedVm(
        @Doc("The node that the VM is on. A change replaces the VM.")
        String nodeName,

        @Doc("The VM or template to clone.") @Named("clone") @CreateOnly
        Clone source,

        @Doc(Basics.TAGS) @Computed(optional = true) @As(Tag.class)
        Set<String> tags,

        @Doc("The memory.") @Shared Optional<MemoryOptions> memory,
        @Doc("The disks by slot, such as `scsi0`.") Map<String, DiskOptions> disk,
        @Doc("The network cards by slot, such as `net0`.") Map<String, NetworkOptions> network,
        @Doc("Inherited devices to remove.") @Kept Optional<Delete> delete,

        @Doc("Whether the VM runs.") @Present @Default("true")
        boolean started,

        @Doc(VmHandling.UNREFERENCED) @Kept @Present @Default("false")
        boolean deleteUnreferencedDisksOnDestroy,

        @Inline CommonOptions common,
        @Inline VmNotes notes)
        implements CommonVmRecord<ClonedVm>, Checked {

    record Clone(
            @Doc("The ID of the VM or template.") int sourceVmId,
            @Doc("Its node; by default it is looked up.") Optional<String> sourceNodeName,

            @Doc("Copies the disks, instead of linking to a template's.") @Default("true")
            boolean full,

            @Doc("The storage for the copies of its disks.") Optional<String> targetDatastore,

            @Doc("The format of the copies.") @OneOf({"raw", "qcow2", "vmdk"})
            Optional<String> targetFormat,

            @Doc("The snapshot to clone, instead of the current state.")
            Optional<String> snapshotName,

            @Doc("The pool to put the clone in.") Optional<String> poolId,

            @Doc("How often a clone that fails is tried in all. Waiting for a lock does not count.")
            @Default("3")
            @Range(min = 1, max = 10)
            int retries,

            @Doc("The most KiB a second that copying may use.") @Range(min = 0)
            Optional<Integer> bandwidthLimit) {}

    record Delete(
            @Doc("The slots of disks to detach. Their volumes stay as unused disks.") @As(Forms.DiskSlot.class)
            List<String> disks,

            @Doc("The slots of network cards to remove.") @As(Forms.NetSlot.class)
            List<String> networks) {
        Stream<String> slots() {
            return Stream.concat(disks.stream(), networks.stream());
        }
    }

    @Override
    public void check(Problems problems) {
        new Forms.DiskSlot().checkKeys("disk", disk, problems);
        new Forms.NetSlot().checkKeys("network", network, problems);
        unwanted()
                .filter(slot -> disk.containsKey(slot)
                        || network.containsKey(slot)
                        || common.cdrom().containsKey(slot))
                .forEach(slot ->
                        problems.add("delete", "names " + slot + ", which is also declared; remove one of the two"));
    }

    private Stream<String> unwanted() {
        return delete.stream().flatMap(Delete::slots);
    }

    @Override
    public Power power() {
        return Power.of(false, started);
    }

    @Override
    public VmHandling handling() {
        return common.handling(false, deleteUnreferencedDisksOnDestroy);
    }

    @Override
    public Optional<Origin> origin() {
        return Optional.of(new Origin(
                source.sourceVmId,
                source.sourceNodeName.orElse(""),
                source.full,
                source.targetDatastore.orElse(""),
                source.targetFormat.orElse(""),
                source.snapshotName.orElse(""),
                source.bandwidthLimit,
                source.retries));
    }

    @Override
    public Optional<String> firstPool() {
        return source.poolId.filter(pool -> !pool.isEmpty());
    }

    @Override
    public String poolProperty() {
        return "clone.poolId";
    }

    @Override
    public ClonedVm observe(Guests.Found found, boolean all) {
        Config config = Config.of(found);
        boolean running = found.guest().isSeenRunning();
        return new ClonedVm(
                found.guest().node(),
                source,
                Tag.split(config.text("tags", "")),
                Defaults.unless(MemoryOptions.read(config)),
                DiskOptions.read(config, disk.keySet(), all),
                NetworkOptions.read(config, slot -> all || network.containsKey(slot)),
                delete,
                running,
                deleteUnreferencedDisksOnDestroy,
                common.observe(config, all),
                notes.seeing(found, nodeName, running, handling()));
    }

    @Override
    public void write(Settings out) {
        common.write(out, tags, out.live().options("rng0").text("source", RngOptions.USUAL));
        memory.ifPresent(device -> device.write(out));
        disk.forEach((slot, device) -> device.write(out, slot));
        network.forEach((slot, device) -> device.write(out, slot));
        unwanted().forEach(out::remove);
        out.onlyAdd();
        // To declare no tags or a blank description is not to leave them out.
        Basics.writeLabels(out, name(), common.description().or(out.live()::description), tags);
    }
}
