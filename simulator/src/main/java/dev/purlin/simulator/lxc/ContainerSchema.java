package dev.purlin.simulator.lxc;

import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.Type;
import dev.purlin.simulator.guest.Checks;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;

/** The keys of a container's configuration, and their property strings. */
final class ContainerSchema {
    private static final String PATH = "~(?!(.*/)?\\.\\.(/|$)|.*/\\.(/|$)).+~";
    private static final String MOUNT_OPTION = "(discard|lazytime|noatime|nodev|noexec|nosuid)";
    private static final String TEXT = "[^\\x00-\\x08\\x0a-\\x1F\\x7F]";

    static final Schema ROOTFS = Schema.of("volume!*:" + PATH
            + " size:disk-size acl:bool ro:bool quota:bool replicate:bool shared:bool" + " mountoptions:~"
            + MOUNT_OPTION + "(;" + MOUNT_OPTION + ")*~ idmap:~passthrough|([ug]:\\d+:\\d+:[1-9]\\d*(;|$))+~");
    static final Schema MOUNT_POINT = ROOTFS.and("mp!:" + PATH + " backup:bool keepattrs:bool");
    static final Schema UNUSED = Schema.of("volume!*:pve-volume-id");
    static final Schema FEATURES =
            Schema.of("mount:~[\\w; ]+~ nesting:bool keyctl:bool fuse:bool mknod:bool force_rw_sys:bool");
    static final Schema NET = Schema.of("""
            name!:~[-.\\w]+~ type:veth| bridge:~[-.\\w]+~ hwaddr:mac-addr mtu:int(64..65535) ip:ipv4-config gw:ipv4
            ip6:ipv6-config gw6:ipv6 firewall:bool tag:int(1..4094) trunks:~\\d+(;\\d+)*~ rate:num link_down:bool
            host-managed:bool
            """, Checks.TYPES);

    static final Schema OPTIONS = Schema.of("""
            console:bool debug:bool onboot:bool protection:bool template:bool unprivileged:bool
            arch:amd64|i386|arm64|armhf|riscv32|riscv64 cmode:shell|console|tty cores:int(1..8192) cpulimit:num(0..8192)
            cpuunits:int(0..500000) description:string(..8192) entrypoint:~TEXT+~ env:~\\w+=TEXT*(\\x00\\w+=TEXT*)*~
            features:features hookscript:pve-volume-id hostname:dns-name(..255) memory:int(16..) swap:int(0..)
            lock:backup|create|destroyed|disk|fstrim|migrate|mounted|rollback|snapshot|snapshot-delete
            nameserver:ip-list searchdomain:dns-name-list startup:startup tags:pve-tag-list timezone:timezone tty:int(0..6)
            ostype:debian|devuan|ubuntu|centos|fedora|opensuse|archlinux|alpine|gentoo|nixos|unmanaged
            rootfs:rootfs mp[256]:mp unused[256]:unused net[32]:net
            dev[256]:{path!*:~/dev/(?!(.*/)?\\.\\.?(/|$)).*~ mode:~0[0-7]{3}~ uid:int(0..) gid:int(0..) deny-write:bool}
            """.replace("TEXT", TEXT), types());

    private ContainerSchema() {}

    private static Map<String, Type> types() {
        var types = new HashMap<>(Checks.TYPES);
        types.put(
                "timezone",
                Type.format(
                        zone -> zone.equals("host")
                                || ZoneId.getAvailableZoneIds().contains(zone),
                        "invalid time zone '%s'"));
        Map.of("rootfs", ROOTFS, "mp", MOUNT_POINT, "unused", UNUSED, "features", FEATURES, "net", NET)
                .forEach((name, schema) -> types.put(name, Type.properties(schema)));
        return types;
    }
}
