package dev.purlin.proxmox.vm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.value.Json;
import dev.purlin.proxmox.ProxmoxProvider;
import dev.purlin.simulator.Exchange;
import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Props;
import java.net.URLDecoder;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every input reaches the VM's configuration under Proxmox's name for it, and is read back. */
class FillTest extends LabTest {
    /** The stored options that hold further options, each with the one that goes without its name. */
    private static final Map<String, String> NESTED = Props.of("""
                    {agent: 'enabled', 'amd-sev': 'type', audio: '', boot: '', cicustom: '', cpu: 'cputype', efidisk: 'file', hostpci: 'host', ide: 'file',
                     ipconfig: '', ivshmem: '', net: '', numa: '', rng: 'source', sata: 'file', scsi: 'file', smbios: '', startup: 'order', tpmstate: 'file',
                     usb: 'host', vga: 'type', virtiofs: 'dirid', watchdog: 'model'}
                    """).fields().entrySet().stream()
            .collect(Collectors.toMap(
                    Map.Entry::getKey, entry -> entry.getValue().text()));

    private static final String CORE = """
            name: 'vm{n}', tags: 'tag{n}', 'cpu.affinity': '0-{n}', 'cpu.architecture': 'x86_64', 'cpu.flags': ['+aes', '-pcid'],
            'cpu.type': 'host', 'cpu.cores': 6, 'cpu.sockets': 3, 'vga.type': 'qxl',
            """;
    private static final String CORE_NAMES = """
            nodeName: 'node', 'cpu.affinity': '/affinity', 'cpu.architecture': '/arch', 'cpu.cores': '/cores', 'cpu.limit': '/cpulimit', 'cpu.numa': '/numa',
            'cpu.sockets': '/sockets', 'cpu.type': 'cputype', 'cpu.units': '/cpuunits', 'cpu.vcpus': '/vcpus', 'cpu.hotplugged': '/vcpus', rng: 'rng0',
            'cdrom.fileId': 'file', 'memory.hugepages': '/hugepages', 'memory.keepHugepages': '/keephugepages', resourceId: 'vmid', vmId: 'vmid',
            '*.datastoreId': 'storage', '*.fileFormat': 'format', '*.macAddress': 'mac', '*.rateLimit': 'rate',
            """;
    private static final String[] HANDLING = {
        "stopOnDestroy", "purgeOnDestroy", "deleteUnreferencedDisksOnDestroy", "timeouts"
    };

    private Fill fill(String token) {
        Fill fill = new Fill(
                        new ProxmoxProvider(),
                        token,
                        cluster::pluginAsRoot,
                        name -> name.replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT))
                .onWire(this::stored)
                .with(
                        "{" + CORE
                                + "'timeouts.create': '1m', 'timeouts.read': '1m', 'timeouts.update': '1m', 'timeouts.delete': '1m'}")
                .named("{" + CORE_NAMES + "}")
                .with("{nodeName: '" + cluster.node() + "'}")
                .unsent("they steer the provider", HANDLING);
        return cluster.isHost()
                ? fill.except(
                        "the API cannot upload a snippet",
                        "hookScriptFileId",
                        "*.userDataFileId",
                        "*.vendorDataFileId",
                        "*.networkDataFileId",
                        "*.metaDataFileId")
                : fill;
    }

    @Test
    void vmLegacy() {
        lab.provide("'lab' nas:iso/a.iso nas:import/os.qcow2");
        fill(Lab.VM)
                .with("""
                        {vmId: '7030{n}', poolId: 'lab', hookScriptFileId: 'nas:snippets/hook.sh', hotplug: 'cpu,disk', keyboardLayout: 'de', machine: 'q35', 'operatingSystem.type': 'l26',
                         bootOrders: ['net1', 'net0'], 'cpu.hotplugged': 5, 'memory.dedicated': 4096, 'memory.floating': 1024,
                         'agent.timeout': '1s', 'amdSev.type': 'es', 'cdrom.fileId': 'nas:iso/a.iso', 'cdrom.interface': 'sata2',
                         'disks.interface': 'scsi{n}', '*.datastoreId': 'nas', 'tpmState.datastoreId': 'tank', '*.fileFormat': 'qcow2', 'disks.size': '1{n}',
                         'disks.importFrom': 'nas:import/os.qcow2', 'disks.fileId': 'nas:import/os.qcow2',
                         'hostpcis.device': 'hostpci{n}', 'hostpcis.id': '0000:01:00.0', 'numas.device': 'numa{n}', 'usbs.host': '1234:000{n}',
                         'serialDevices.device': '/dev/ttyS{n}', 'smbios.uuid': '00000000-0000-4000-8000-00000000000{n}',
                         'networkDevices.bridge': 'vmbr{n}', 'networkDevices.model': 'e1000', 'networkDevices.mtu': 1, 'networkDevices.trunks': '3;5-{n}0',
                         'initialization.interface': 'ide0', 'initialization.dns.servers': '192.0.2.{n}', '*.userDataFileId': 'nas:snippets/a.yaml',
                         '*.vendorDataFileId': 'nas:snippets/b.yaml', '*.networkDataFileId': 'nas:snippets/c.yaml', '*.metaDataFileId': 'nas:snippets/d.yaml',
                         '*.ipv4.address': '10.0.0.{n}/24', '*.ipv4.gateway': '10.0.1.{n}', '*.ipv6.address': 'fd00::{n}/64', '*.ipv6.gateway': 'fd01::{n}',
                         '*.userAccount.keys': '%s'}
                        """.formatted(Lab.KEY + "key"))
                // Without a datastoreId the volumes go to local-lvm, which holds only raw ones.
                .variant(
                        "{'agent.enabled': true, 'watchdog.enabled': true, started: false, '*.fileFormat': 'raw', '*.upgrade': false}")
                .variant("{'agent.enabled': true, 'watchdog.enabled': true, started: false}")
                .freeText("kvmArguments", "disks.serial", "smbios.product", "*.username", "*.password")
                .staying(
                        "volumes keep what is built into them",
                        "*.fileFormat",
                        "disks.size",
                        "efiDisk.type",
                        "efiDisk.preEnrolledKeys",
                        "tpmState.version",
                        "initialization.interface")
                .staying("the guest is known by them", "*.macAddress", "smbios.uuid", "smbios")
                .staying("a pool.Membership may take over", "poolId")
                .single("rngs", "numas")
                .exclusive("disks.fileId", "disks.importFrom")
                .exclusive("hostpcis.id", "hostpcis.mapping")
                .exclusive("usbs.host", "usbs.mapping")
                .except(
                        "they leave devices out, or have tests of their own",
                        "clone",
                        "restore",
                        "template",
                        "protection",
                        "macAddresses",
                        "disks.pathInDatastore",
                        "*.enabled",
                        "cdrom.enabled")
                .unsent(
                        "they steer the provider",
                        "migrate",
                        "reboot",
                        "rebootAfterUpdate",
                        "timeoutClone",
                        "timeoutCreate",
                        "timeoutMigrate",
                        "timeoutMoveDisk",
                        "timeoutReboot",
                        "timeoutShutdownVm",
                        "timeoutStartVm",
                        "timeoutStopVm",
                        "agent.timeout",
                        "agent.waitForIp",
                        "watchdog.enabled")
                .named("""
                        {poolId: 'pool', hookScriptFileId: 'hookscript', keyboardLayout: 'keyboard', kvmArguments: 'args', onBoot: 'onboot', scsiHardware: 'scsihw',
                         tabletDevice: 'tablet', bootOrders: 'boot.order', 'agent.trim': 'fstrim_cloned_disks', audioDevice: 'audio0', amdSev: 'amd-sev',
                         '*.allowSmt': 'allow-smt', '*.kernelHashes': 'kernel-hashes', '*.noDebug': 'no-debug', '*.noKeySharing': 'no-key-sharing',
                         cdrom: 'sata2', '*.interface': 'slot', disks: '{interface}', 'disks.fileId': 'import-from', 'disks.importFrom': 'import-from', 'disks.speed': '',
                         '*.iopsRead': 'iops_rd', '*.iopsReadBurstable': 'iops_rd_max', '*.iopsWrite': 'iops_wr', '*.iopsWriteBurstable': 'iops_wr_max',
                         '*.read': 'mbps_rd', '*.readBurstable': 'mbps_rd_max', '*.write': 'mbps_wr', '*.writeBurstable': 'mbps_wr_max',
                         efiDisk: 'efidisk0', 'efiDisk.type': 'efitype', '*.preEnrolledKeys': 'pre-enrolled-keys', tpmState: 'tpmstate0',
                         hostpcis: '{device}', 'hostpcis.id': 'host', '*.romFile': 'romfile', '*.xvga': 'x-vga', numas: '{device}', rngs: 'rng{#}', usbs: 'usb{#}',
                         serialDevices: 'serial{#}', 'serialDevices.device': '', smbios: 'smbios1', operatingSystem: '', 'operatingSystem.type': 'ostype',
                         virtiofs: 'virtiofs{#}', 'virtiofs.mapping': 'dirid', '*.directIo': 'direct-io', '*.exposeAcl': 'expose-acl', '*.exposeXattr': 'expose-xattr',
                         '*.upDelay': 'up', '*.downDelay': 'down', 'memory.dedicated': '', 'memory.floating': '/balloon', 'memory.shared': '/ivshmem.size',
                         networkDevices: 'net{#}', '*.disconnected': 'link_down', '*.vlanId': 'tag',
                         initialization: 'ide0', 'initialization.type': '/citype', '*.upgrade': '/ciupgrade', '*.dns': '/', '*.domain': 'searchdomain',
                         '*.servers': 'nameserver', '*.ipConfigs': '/ipconfig{#}', '*.ipv4': '', '*.ipv6': '', '*.ipv4.address': 'ip', '*.ipv4.gateway': 'gw',
                         '*.ipv6.address': 'ip6', '*.ipv6.gateway': 'gw6', '*.userAccount': '/', '*.keys': 'sshkeys', '*.password': 'cipassword', '*.username': 'ciuser',
                         '*.userDataFileId': '/cicustom.user', '*.vendorDataFileId': '/cicustom.vendor', '*.networkDataFileId': '/cicustom.network',
                         '*.metaDataFileId': '/cicustom.meta'}
                        """)
                .verify();
    }

    @Test
    void vm() {
        lab.provide("nas:iso/a.iso");
        fill(VmTest.TOKEN)
                .with(
                        "{resourceId: '7030{n}', 'cpu.vcpus': 5, 'rng.source': '/dev/random', cdrom: {ide1: {fileId: 'nas:iso/a.iso'}}}")
                .named("{cdrom: '{key}'}")
                .verify();
    }

    @Test
    void clonedVm() {
        lab.provide("9100 nas:iso/a.iso nas:import/os.qcow2");
        fill(ClonedVmTest.TOKEN)
                .with("""
                        {resourceId: '7030{n}', 'cpu.vcpus': 5, cdrom: {ide1: {fileId: 'nas:iso/a.iso'}}, started: false, 'memory.size': 4096, delete: null,
                         disk: {scsi1: {datastoreId: 'nas', sizeGb: 5, format: 'raw', importFrom: 'nas:import/os.qcow2', media: 'disk', aio: 'threads', backup: false,
                                        cache: 'unsafe', discard: 'on', iothread: true, replicate: false, serial: 's', ssd: true}},
                         network: {net0: {bridge: 'vmbr0', firewall: true, linkDown: false, macAddress: 'BC:24:11:00:00:07', model: 'virtio', mtu: 1400, queues: 2,
                                          rateLimit: 1.5, tag: 9, trunks: [3, 4]}}}
                        """)
                .variant("{clone: {sourceVmId: 9100}}")
                .except("they have tests of their own", "clone", "delete", "disk.file")
                .unsent("it has tests of its own", "clone")
                .freeText("disk.serial")
                .stayingAll("this resource removes only what delete names")
                .named(
                        "{cdrom: '{key}', disk: '{key}', network: '{key}', 'memory.size': '', '*.balloon': '/balloon', '*.shares': '/shares', '*.sizeGb': 'size', '*.importFrom': 'import-from'}")
                .verify();
    }

    /** The stored configuration as a tree, with what only the requests show. */
    private JsonNode stored(Managed vm) {
        ObjectNode tree = Json.object()
                .put("node", lab.node(vm))
                .put("vmid", vm.id())
                .put("started", lab.runs(vm))
                .put("onboot", 0);
        lab.config(vm).properties().forEach(entry -> {
            String key = entry.getKey();
            String bare = key.equals("numa") ? null : NESTED.get(key.replaceFirst("\\d+$", ""));
            tree.set(
                    key,
                    bare == null
                            ? entry.getValue()
                            : options(key, entry.getValue().asText(), bare));
        });
        tree.putArray("sshkeys").add(URLDecoder.decode(lab.option(vm, "sshkeys"), UTF_8));
        for (Exchange write : cluster.writes()) {
            Stream.of("cipassword", "pool")
                    .filter(write.parameters()::has)
                    .forEach(key -> tree.put(key, write.parameter(key)));
            write.parameters().properties().forEach(sent -> {
                if (sent.getValue().asText().contains("import-from=") && tree.has(sent.getKey())) {
                    tree.withObjectProperty(sent.getKey())
                            .set(
                                    "import-from",
                                    options("", sent.getValue().asText(), "file")
                                            .path("import-from"));
                }
            });
        }
        return tree;
    }

    private static ObjectNode options(String key, String text, String bare) {
        ObjectNode options = Json.object().put("slot", key);
        for (String part : text.split(",", -1)) {
            String name = part.contains("=") ? part.substring(0, part.indexOf('=')) : bare;
            String value = part.substring(part.indexOf('=') + 1);
            boolean encoded = key.equals("smbios1") && !name.matches("uuid|base64");
            options.put(name, encoded ? new String(Base64.getDecoder().decode(value), UTF_8) : value);
            if (key.startsWith("net") && value.contains(":")) {
                options.put("model", name).put("mac", value);
            } else if (name.equals("file")) {
                options.put("storage", value.replaceFirst(":.*", "")).put("format", value.replaceFirst(".*\\.", ""));
            } else if (name.equals("size")) {
                options.put("size", value.replace("G", ""));
            }
        }
        // Proxmox shows the ROM unless told otherwise.
        return key.startsWith("hostpci") && !options.has("rombar") ? options.put("rombar", 1) : options;
    }
}
