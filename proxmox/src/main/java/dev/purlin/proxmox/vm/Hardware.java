package dev.purlin.proxmox.vm;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Exact;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Drive;
import dev.purlin.proxmox.vm.config.Settings;
import dev.purlin.proxmox.vm.device.AmdSev;
import dev.purlin.proxmox.vm.device.Audio;
import dev.purlin.proxmox.vm.device.Cdrom;
import dev.purlin.proxmox.vm.device.CloudInit;
import dev.purlin.proxmox.vm.device.Cpu;
import dev.purlin.proxmox.vm.device.Defaults;
import dev.purlin.proxmox.vm.device.Disk;
import dev.purlin.proxmox.vm.device.EfiDisk;
import dev.purlin.proxmox.vm.device.Forms;
import dev.purlin.proxmox.vm.device.HostPci;
import dev.purlin.proxmox.vm.device.Memory;
import dev.purlin.proxmox.vm.device.NetworkDevice;
import dev.purlin.proxmox.vm.device.Numa;
import dev.purlin.proxmox.vm.device.OperatingSystem;
import dev.purlin.proxmox.vm.device.Rng;
import dev.purlin.proxmox.vm.device.SerialDevice;
import dev.purlin.proxmox.vm.device.Smbios;
import dev.purlin.proxmox.vm.device.TpmState;
import dev.purlin.proxmox.vm.device.Usb;
import dev.purlin.proxmox.vm.device.Vga;
import dev.purlin.proxmox.vm.device.Virtiofs;
import dev.purlin.proxmox.vm.device.Watchdog;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The devices of a {@code VmLegacy}. */
record Hardware(
        @Doc("Memory encryption on AMD hosts.") @Shared @Exact
        Optional<AmdSev> amdSev,

        @Doc("A sound card.") @Shared @Exact Optional<Audio> audioDevice,

        @Doc("The devices to boot from, in order; by default the CD drive, the first disks and the first network card.")
        @Computed
        @As(Forms.BootDevice.class)
        @Shared
        List<String> bootOrders,

        @Doc("A CD drive.") @Shared @Exact Optional<Cdrom> cdrom,
        @Doc("The processors.") @Shared Optional<Cpu> cpu,

        @Doc("The disks. Those that the VM has besides are left alone.") @Shared
        Set<Disk> disks,

        @Doc("The volume for UEFI variables, which `ovmf` needs.") @Shared @Exact
        Optional<EfiDisk> efiDisk,

        @Doc("The host's PCI devices to pass through.") @Shared
        Set<HostPci> hostpcis,

        @Doc("The cloud-init drive and what goes on it.") @Shared @Exact
        Optional<CloudInit> initialization,

        @Doc("The memory.") @Shared Optional<Memory> memory,

        @Doc("The network cards. A clone keeps those of its source unless this is set; an empty list gives none.")
        @Computed
        @Shared
        List<NetworkDevice> networkDevices,

        @Doc("The guest's NUMA nodes.") @Shared Set<Numa> numas,
        @Doc("The guest's operating system.") @Shared Optional<OperatingSystem> operatingSystem,

        @Doc("A random number generator; one at most.") @Shared
        List<Rng> rngs,

        @Doc("The serial ports. A clone keeps those of its source if it has any; an empty list gives none.")
        @Shared
        @Default("[{\"device\": \"socket\"}]")
        List<SerialDevice> serialDevices,

        @Doc("What the firmware tells the guest about the machine.") @Shared
        Optional<Smbios> smbios,

        @Doc("The volume for the state of an emulated TPM.") @Shared @Exact
        Optional<TpmState> tpmState,

        @Doc("The host's USB devices to pass through.") @Shared
        List<Usb> usbs,

        @Doc("The display.") @Computed @Shared Optional<Vga> vga,

        @Doc("The host's directories to share with the guest.") @Shared
        List<Virtiofs> virtiofs,

        @Doc("A watchdog.") @Shared Optional<Watchdog> watchdog)
        implements Checked {

    @Override
    public void check(Problems problems) {
        Map.of(
                        "rngs",
                        rngs.size() - 1,
                        "serialDevices",
                        serialDevices.size() - 4,
                        "virtiofs",
                        virtiofs.size() - 10,
                        "usbs",
                        usbs.size() - 14,
                        "networkDevices",
                        networkDevices.size() - 32)
                .forEach((property, excess) -> {
                    if (excess > 0) {
                        problems.add(property, "has more than Proxmox allows; remove " + excess);
                    }
                });
        Set<String> slots = disks.stream().map(Disk::slot).collect(Collectors.toCollection(HashSet::new));
        BiConsumer<String, String> claim = (property, slot) -> {
            if (!slot.isEmpty() && !slots.add(slot)) {
                problems.add(property + ".interface", "is " + slot + ", which another drive has; choose a free slot");
            }
        };
        cdrom.ifPresent(drive -> claim.accept("cdrom", drive.slot()));
        initialization.flatMap(CloudInit::slot).ifPresent(slot -> claim.accept("initialization", slot));
    }

    Hardware observe(Config config, boolean all) {
        return new Hardware(
                AmdSev.read(config),
                Audio.read(config, audioDevice),
                bootOrder(config),
                Cdrom.read(config, cdrom, all),
                Optional.of(Cpu.read(config)),
                Disk.read(config, disks, all),
                EfiDisk.read(config),
                HostPci.read(config),
                CloudInit.read(config, initialization),
                Optional.of(Memory.read(config)),
                NetworkDevice.read(config, networkDevices),
                Numa.read(config),
                Optional.of(OperatingSystem.read(config)),
                Rng.read(config),
                SerialDevice.read(config),
                Smbios.read(config, smbios.isPresent()),
                TpmState.read(config),
                Usb.read(config),
                Optional.of(Vga.read(config, vga)),
                Virtiofs.read(config),
                Watchdog.read(config, watchdog));
    }

    void write(Settings out) {
        amdSev.ifPresent(device -> device.write(out));
        audioDevice.ifPresent(device -> device.write(out));
        cdrom.ifPresent(device -> device.write(out));
        Defaults.or(cpu, Cpu.class).write(out);
        each(disks, (device, i) -> device.write(out, i));
        efiDisk.ifPresent(device -> device.write(out));
        hostpcis.forEach(device -> device.write(out));
        initialization.ifPresent(device -> device.write(out));
        Defaults.or(memory, Memory.class).write(out);
        each(networkDevices, (device, i) -> device.write(out, i));
        numas.forEach(device -> device.write(out));
        Defaults.or(operatingSystem, OperatingSystem.class).write(out);
        rngs.forEach(device -> device.write(out));
        each(serialDevices, (device, i) -> device.write(out, i));
        Defaults.or(smbios, Smbios.class).write(out);
        tpmState.ifPresent(device -> device.write(out));
        each(usbs, (device, i) -> device.write(out, i));
        vga.ifPresent(device -> device.write(out));
        each(virtiofs, (device, i) -> device.write(out, i));
        watchdog.ifPresent(device -> device.write(out));
        List<String> order = bootOrders.isEmpty() && out.live().isNew() ? usualBootOrder(out.live()) : bootOrders;
        if (!order.isEmpty()) {
            out.device("boot").set("order", String.join(";", order));
        }
    }

    private List<String> usualBootOrder(Config live) {
        Stream<String> firstDisks = Stream.of("ide0", "sata0", "scsi0", "virtio0")
                .filter(slot -> disks.stream().map(Disk::slot).anyMatch(slot::equals) || hasDisk(live, slot));
        Stream<String> firstCard =
                networkDevices.stream().limit(1).filter(NetworkDevice::enabled).map(card -> "net0");
        return Stream.of(cdrom.map(Cdrom::slot).stream(), firstDisks, firstCard)
                .flatMap(devices -> devices)
                .toList();
    }

    private static boolean hasDisk(Config live, String slot) {
        return live.drive(slot).filter(drive -> drive.kind() == Drive.Kind.DISK).isPresent();
    }

    /** With the defaults that depend on the VM: the boot order after a removal, and a fresh clone's serial port. */
    Hardware completed(Hardware given, Config live) {
        Hardware ordered = bootOrders.isEmpty() && !bootOrder(live).isEmpty()
                ? Records.with(this, "bootOrders", usualBootOrder(live))
                : this;
        return live.isMarked() && serialDevices.isEmpty()
                ? Records.with(ordered, "serialDevices", given.serialDevices)
                : ordered;
    }

    private static List<String> bootOrder(Config config) {
        return config.options("boot").list("order");
    }

    /** The declared disks whose slots this record does not know. */
    Set<Disk> disksNewIn(Hardware declared) {
        Set<String> known = disks.stream().map(Disk::slot).collect(Collectors.toSet());
        return declared.disks.stream()
                .filter(disk -> !known.contains(disk.slot()))
                .collect(Collectors.toSet());
    }

    /** With these disks too, as far as the VM has them. No image of the program's has filled them. */
    Hardware withDisks(Set<Disk> named, Config live) {
        var all = new LinkedHashSet<>(disks);
        Disk.read(live, named, false).forEach(disk -> all.add(Records.with(disk, "importFrom", Optional.empty())));
        return Records.with(this, "disks", all);
    }

    /** Without what was filled in from the VM and must be free to follow other changes. */
    Hardware narrowedTo(Hardware given, Config live) {
        boolean anyFormat = given.initialization.flatMap(CloudInit::fileFormat).isEmpty();
        Hardware narrowed = Records.with(
                Records.with(this, "cpu", cpu.map(cpus -> cpus.narrowedTo(given.cpu))),
                "initialization",
                initialization.map(drive -> anyFormat ? Records.with(drive, "fileFormat", Optional.empty()) : drive));
        return given.bootOrders.isEmpty() && bootOrders.equals(bootOrder(live))
                ? Records.with(narrowed, "bootOrders", List.of())
                : narrowed;
    }

    private static <T> void each(Collection<T> devices, BiConsumer<T, Integer> write) {
        int position = 0;
        for (T device : devices) {
            write.accept(device, position++);
        }
    }
}
