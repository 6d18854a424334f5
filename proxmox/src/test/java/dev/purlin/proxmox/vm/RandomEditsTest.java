package dev.purlin.proxmox.vm;

import static dev.purlin.proxmox.vm.Lab.converge;
import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.proxmox.client.Loose;
import dev.purlin.simulator.Exchange;
import dev.purlin.testkit.Managed;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever is edited in whatever order, the next preview is empty and no declared disk is lost. */
class RandomEditsTest extends LabTest {
    private static final int EDITS = 15;
    private static final List<String> SLOTS = List.of("scsi0", "scsi1", "virtio0", "sata0");

    /** The values that a property can take; it can also be left out. */
    private static final Map<String, List<String>> CHOICES = new TreeMap<>(Map.ofEntries(
            Map.entry("bios", List.of("'ovmf'", "'seabios'")),
            Map.entry(
                    "cdrom",
                    List.of(
                            "{fileId: 'nas:iso/a.iso'}",
                            "{fileId: 'none'}",
                            "{fileId: 'nas:iso/b.iso', interface: 'sata3'}")),
            Map.entry(
                    "cpu",
                    List.of(
                            "{cores: 1}",
                            "{cores: 2, type: 'host', flags: ['+aes'], limit: 1.5}",
                            "{sockets: 2, numa: true}")),
            Map.entry("efiDisk", List.of("{}", "{datastoreId: 'tank'}", "{datastoreId: 'nas', type: '4m'}")),
            Map.entry(
                    "initialization",
                    List.of(
                            "{}",
                            "{datastoreId: 'nas', ipConfigs: [{}, {ipv4: {address: 'dhcp'}}]}",
                            "{interface: 'scsi9', dns: {servers: ['192.0.2.1']}, userAccount: {username: 'a', password: 'a secret'}}")),
            Map.entry("memory", List.of("{dedicated: 1024}", "{dedicated: 2048, floating: 1024}")),
            Map.entry(
                    "networkDevices",
                    List.of("[]", "[{}]", "[{model: 'e1000', rateLimit: 2.5}, {vlanId: 9, firewall: true}]")),
            Map.entry("serialDevices", List.of("[{}]", "[{}, {}]")),
            Map.entry("smbios", List.of("{serial: 'a, b'}", "{family: 'f'}")),
            Map.entry("started", List.of("false")),
            Map.entry("tags", List.of("['B', 'a']", "['c']")),
            Map.entry("tpmState", List.of("{}", "{datastoreId: 'tank'}")),
            Map.entry("watchdog", List.of("{enabled: true, action: 'reset'}", "{action: 'pause'}"))));

    private record Disk(String storage, int size, String options) {}

    private final Map<String, String> properties = new TreeMap<>();
    private final Map<String, Disk> disks = new TreeMap<>();
    private String node = "pve1";

    /** More can be asked for with {@code -Dpurlin.seeds=100}. */
    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("purlin.seeds", 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everySequenceConvergesAndKeepsItsDisks(int seed) {
        cluster.notOnHost("it expects the volumes and the nodes of the simulated cluster");
        var random = new Random(seed);
        if (seed % 2 == 0) {
            properties.put("clone", "{vmId: 9100}");
            disks.put("scsi0", new Disk("local-lvm", 4, ""));
        }
        Managed vm = cluster.pluginAsRoot().create(Lab.VM, program(random));
        for (int step = 0; step < EDITS; step++) {
            Map<String, String> before =
                    disks.keySet().stream().collect(Collectors.toMap(slot -> slot, slot -> lab.volume(vm, slot)));
            for (int edit = random.nextInt(4); edit >= 0; edit--) {
                edit(random, before.keySet());
            }

            List<Exchange> writes = lab.writesDuring(() -> converge(vm, program(random)));

            // Proxmox itself edits the boot order when a device is plugged in or out.
            assertThat(lab.pending(vm)).isSubsetOf("boot");
            assertThat(lab.runs(vm)).isEqualTo(!properties.containsKey("started"));
            disks.forEach((slot, disk) -> {
                assertThat(lab.option(vm, slot)).startsWith(disk.storage + ":").contains("size=" + disk.size + "G");
                assertThat(lab.volumes()).contains(lab.volume(vm, slot));
            });
            before.forEach((slot, volume) -> {
                boolean copied = writes.stream()
                        .anyMatch(write -> write.path().endsWith("/migrate")
                                || write.parameter("disk").equals(slot));
                if (disks.containsKey(slot)) {
                    assertThat(writes)
                            .noneMatch(write -> write.parameter(slot).matches("[\\w-]+:\\d+(,.*)?")
                                    || Loose.list(write.parameter("delete")).contains(slot));
                }
                if (!copied) {
                    assertThat(disks.containsKey(slot) ? List.of(lab.volume(vm, slot)) : lab.volumes())
                            .contains(volume);
                }
            });
        }
    }

    private void edit(Random random, Set<String> attached) {
        String slot = pick(random, SLOTS);
        Disk disk = disks.get(slot);
        String storage = pick(random, List.of("local-lvm", "tank", "nas"));
        int kind = random.nextInt(12);
        if (kind < 6) {
            String property = pick(random, List.copyOf(CHOICES.keySet()));
            properties.compute(
                    property,
                    (name, old) -> old != null && random.nextBoolean() ? null : pick(random, CHOICES.get(name)));
        } else if (kind == 6) {
            node = pick(random, List.of("pve1", "pve2"));
        } else if (disk == null) {
            // Removing a disk and adding it again within one step would declare the same disk.
            if (!attached.contains(slot)) {
                disks.put(slot, new Disk(storage, 1 + random.nextInt(4), ""));
            }
        } else if (kind == 7) {
            disks.remove(slot);
        } else {
            String options = pick(
                    random,
                    List.of(
                            "",
                            "discard: 'on'",
                            "backup: false, speed: {write: 5}",
                            "serial: 's', ssd: true, iothread: true"));
            disks.put(
                    slot,
                    new Disk(random.nextBoolean() ? storage : disk.storage, disk.size + random.nextInt(2), options));
        }
    }

    private String program(Random random) {
        List<String> listed = disks.entrySet().stream()
                .map(disk -> "{interface: '%s', datastoreId: '%s', size: %d, %s}"
                        .formatted(
                                disk.getKey(), disk.getValue().storage, disk.getValue().size, disk.getValue().options))
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(listed, random);
        String others = properties.entrySet().stream()
                .map(property -> property.getKey() + ": " + property.getValue())
                .collect(Collectors.joining(", "));
        return vm("migrate: true, disks: " + listed + ", " + others).replace("pve1", node);
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
