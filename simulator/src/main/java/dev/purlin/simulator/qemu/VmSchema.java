package dev.purlin.simulator.qemu;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.PropertyString;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.Type;
import dev.purlin.simulator.guest.Checks;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The keys of a virtual machine's configuration, and their property strings. */
final class VmSchema {
    static final List<String> NIC_MODELS = List.of(
            "e1000",
            "e1000-82540em",
            "e1000-82544gc",
            "e1000-82545em",
            "e1000e",
            "i82551",
            "i82557b",
            "i82559er",
            "ne2k_isa",
            "ne2k_pci",
            "pcnet",
            "rtl8139",
            "virtio",
            "vmxnet3");

    private static final String RANGES = "~\\d+(-\\d+)?(;\\d+(-\\d+)?)*~";
    private static final String UUID = "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";
    private static final String PCI = "(\\p{XDigit}{4,}:)?\\p{XDigit}{2}:\\p{XDigit}{2}(\\.\\p{XDigit})?";

    private static final Schema VOLUME = Schema.of("""
            file!*:~none|cdrom|/.*|[a-zA-Z][\\w.-]*:.+|\\d+(\\.\\d+)?~ volume=file size:disk-size
            format:raw|qcow|qed|qcow2|vmdk|cloop import-from:~/.*|[a-zA-Z][\\w.-]*:.+~
            """);
    private static final Schema DISK = VOLUME.and("""
            media:cdrom|disk snapshot:bool cache:none|writethrough|writeback|unsafe|directsync backup:bool
            replicate:bool rerror:ignore|report|stop werror:enospc|ignore|report|stop aio:native|threads|io_uring
            discard:ignore|on detect_zeroes:bool serial:urlencoded(..60) shared:bool
            """
            + each(
                    "bps%1$s:int mbps%1$s:num iops%1$s:int mbps%1$s_max:num iops%1$s_max:int"
                            + " bps%1$s_max_length:int(1..) iops%1$s_max_length:int(1..)",
                    "", "_rd", "_wr"));
    private static final Schema SATA = DISK.and("ssd:bool wwn:~0x\\p{XDigit}{16}~");

    /** By the key without its number. */
    static final Map<String, Schema> DRIVES = Map.of(
            "ide", SATA.and("model:urlencoded(..120)"),
            "sata", SATA,
            "scsi",
                    SATA.and(
                            "iothread:bool ro:bool queues:int(2..) scsiblock:bool product:~[\\w\\s-]{0,16}~ vendor:~[\\w\\s-]{0,8}~"),
            "virtio", DISK.and("iothread:bool ro:bool"),
            "efidisk", VOLUME.and("efitype:2m|4m pre-enrolled-keys:bool ms-cert:2011|2023|2023w|2023k"),
            "tpmstate", VOLUME.and("version:v1.2|v2.0"),
            "unused", Schema.of("file!*:pve-volume-id volume=file"));

    static final Schema NET = Schema.of("model!*:" + String.join("|", NIC_MODELS) + " "
            + each("%s=macaddr@model", NIC_MODELS.toArray(String[]::new))
            + " macaddr:mac-addr bridge:~[-_.\\w]+~ queues:int(0..64) rate:num(0..) tag:int(1..4094) trunks:" + RANGES
            + " firewall:bool link_down:bool mtu:int(1..65520) host-tunnel:bool");
    static final Schema IP_CONFIG = Schema.of("ip:ipv4-config gw:ipv4>ip ip6:ipv6-config gw6:ipv6>ip6", Checks.TYPES);
    static final Schema BOOT = Schema.of(
            "legacy*:~[acdn]{1,4}~ order:device-list",
            Map.of(
                    "device",
                    Type.format(
                            name -> name.matches("(ide|sata|scsi|virtio|net|usb|hostpci)\\d+"),
                            "invalid boot device '%s'")));
    static final Schema CPU = Schema.of("""
            cputype* reported-model hidden:bool hv-vendor-id:~[a-zA-Z0-9]{1,12}~ flags:~[+-][\\w.-]+(;[+-][\\w.-]+)*~
            guest-phys-bits:int(32..64) phys-bits:~host|\\d{1,2}~ level:int(0..4294967295)
            """);
    static final Schema MEMORY = Schema.of("current!*:int(16..)");
    static final Schema AGENT = Schema.of(
            "enabled!*:bool fstrim_cloned_disks:bool freeze-fs:bool freeze-fs-on-backup=freeze-fs guest-fsfreeze=freeze-fs type:virtio|isa");
    static final Schema SMBIOS = Schema.of("uuid:~" + UUID + "~ base64:bool "
            + each("%s:~[A-Za-z0-9+/]+={0,2}~", "version", "serial", "manufacturer", "product", "sku", "family"));
    static final Schema MACHINE = Schema.of("""
            type*:~pc|q35|pc(-i440fx|-q35)?-\\d+(\\.\\d+)+(\\+pve\\d+)?(\\.pxe)?|virt(-\\d+(\\.\\d+)+)?(\\+pve\\d+)?~
            viommu:intel|virtio aw-bits:num(32..64) enable-s3:bool enable-s4:bool
            """);
    static final Schema USB = Schema.of(
            "host*:~(0x)?\\p{XDigit}{4}:(0x)?\\p{XDigit}{4}|\\d+-\\d+(\\.\\d+)*|(?i)spice~ mapping:pve-configid usb3:bool");
    static final Schema HOST_PCI =
            Schema.of("host*:~" + PCI + "(;" + PCI + ")*~ mapping:pve-configid rombar:bool romfile:~[^,;]+~"
                    + " pcie:bool x-vga:bool legacy-igd:bool mdev:~[^/.:]+~ driver:vfio|keep "
                    + each("%s-id:~0x\\p{XDigit}{4}~", "vendor", "device", "sub-vendor", "sub-device"));
    static final Schema VIRTIOFS = Schema.of(
            "dirid!*:pve-configid cache:auto|always|metadata|never direct-io:bool expose-xattr:bool expose-acl:bool");

    static final Schema OPTIONS = Schema.of("""
            acpi:bool allow-ksm:bool autostart:bool freeze:bool keephugepages:bool kvm:bool localtime:bool numa:bool
            onboot:bool protection:bool reboot:bool tablet:bool tdf:bool template:bool
            affinity:~\\d+(-\\d+)?(,\\d+(-\\d+)?)*~ agent:agent arch:x86_64|aarch64 args balloon:int(0..) bios:seabios|ovmf
            amd-sev:{type!*:std|es|snp no-debug:bool no-key-sharing:bool allow-smt:bool kernel-hashes:bool}
            intel-tdx:{type!*:tdx| attestation!:bool vsock-cid:int(2..) vsock-port:int(0..)}
            audio0:{device!:ich9-intel-hda|intel-hda|AC97 driver:spice|none}
            boot:boot bootdisk:~(ide|sata|scsi|virtio)\\d+~ cdrom:ide cores:int(1..) sockets:int(1..) vcpus:int(1..)
            cpu:cpu
            cpulimit:num(0..128) cpuunits:int(1..262144) description:string(..8192) hookscript:pve-volume-id
            hotplug:hotplug hugepages:any|2|1024
            ivshmem:{size!:int(1..) name:~[a-zA-Z0-9-]+~}
            keyboard:de|de-ch|da|en-gb|en-us|es|fi|fr|fr-be|fr-ca|fr-ch|hu|is|it|ja|lt|mk|nl|no|pl|pt|pt-br|sv|sl|tr
            lock:backup|clone|create|migrate|rollback|snapshot|snapshot-delete|suspending|suspended
            machine:machine memory:memory migrate_downtime:num(0..) migrate_speed:int(0..) name:dns-name
            ostype:other|wxp|w2k|w2k3|w2k8|wvista|win7|win8|win10|win11|l24|l26|solaris
            rng0:{source!*:/dev/urandom|/dev/random|/dev/hwrng max_bytes:int period:int}
            scsihw:lsi|lsi53c810|virtio-scsi-pci|virtio-scsi-single|megasas|pvscsi shares:int(0..50000)
            smbios1:smbios(..512) spice_enhancements:{foldersharing:bool videostreaming:off|all|filter}
            startdate:~now|\\d{4}-\\d\\d?-\\d\\d?(T\\d\\d?:\\d\\d?:\\d\\d?)?~ startup:startup tags:pve-tag-list
            vga:{type*:cirrus|qxl|qxl2|qxl3|qxl4|none|serial0|serial1|serial2|serial3|std|virtio|virtio-gl|vmware
                 memory:int(4..512) clipboard:vnc|}
            vmgenid:~UUID|[01]~ vmstatestorage:pve-storage-id
            watchdog:{model*:i6300esb|ib700 action:reset|shutdown|poweroff|pause|debug|none}
            cicustom:{meta:pve-volume-id network:pve-volume-id user:pve-volume-id vendor:pve-volume-id}
            cipassword citype:configdrive2|nocloud|opennebula ciupgrade:bool ciuser nameserver:address-list
            searchdomain sshkeys:urlencoded ipconfig[32]:ipconfig
            ide[4]:ide sata[6]:sata scsi[31]:scsi virtio[16]:virtio efidisk0:efidisk tpmstate0:tpmstate unused[256]:unused
            net[32]:net usb[14]:usb hostpci[16]:hostpci virtiofs[10]:virtiofs
            numa[8]:{cpus!:RANGES hostnodes:RANGES memory:num policy:preferred|bind|interleave}
            serial[4]:~/dev/[^,]+|socket~ parallel[3]:~/dev/parport\\d+|/dev/usb/lp\\d+~
            """.replace("UUID", UUID).replace("RANGES", RANGES), types());

    private VmSchema() {}

    /** The key without its number. */
    static String family(String key) {
        return key.replaceFirst("\\d+$", "");
    }

    /** A key's property string, taken apart; empty if the key is not set. */
    static ObjectNode parse(Schema schema, JsonNode config, String key) {
        return config.has(key) ? PropertyString.parse(schema, config.get(key).asText()) : Json.object();
    }

    private static Map<String, Type> types() {
        var schemas = new HashMap<>(DRIVES);
        schemas.putAll(Map.of(
                "net",
                NET,
                "ipconfig",
                IP_CONFIG,
                "boot",
                BOOT,
                "memory",
                MEMORY,
                "agent",
                AGENT,
                "smbios",
                SMBIOS,
                "machine",
                MACHINE,
                "usb",
                USB,
                "hostpci",
                HOST_PCI,
                "virtiofs",
                VIRTIOFS));
        schemas.put("cpu", CPU);
        var types = new HashMap<>(Checks.TYPES);
        types.put(
                "hotplug",
                Type.parsedBy(text -> Json.split(text.matches("[01]") ? "" : text)
                        .forEach(feature -> ApiError.failIf(
                                !feature.matches("network|disk|cpu|memory|usb|cloudinit"),
                                "invalid hotplug feature '" + feature + "'"))));
        schemas.forEach((name, schema) -> types.put(name, Type.properties(schema)));
        return types;
    }

    private static String each(String template, String... names) {
        return Stream.of(names).map(template::formatted).collect(Collectors.joining(" "));
    }
}
