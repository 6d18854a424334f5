package dev.purlin.proxmox.vm;

import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.guest.GuestNeeds;
import dev.purlin.proxmox.guest.GuestNeeds.Use;
import dev.purlin.proxmox.guest.Volumes;
import dev.purlin.proxmox.needs.NodeHardware;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a key of a VM's configuration needs: privileges by Proxmox's own sorting of keys, and the things that it names. */
record VmNeeds(GuestNeeds needs, Use use, String key, String value) {
    private static final Pattern NEW_VOLUME = Pattern.compile("([^:/]*):(\\d+(?:\\.\\d+)?|cloudinit)");

    void add() {
        String stem = key.replaceFirst("\\d+$", "");
        if (Volumes.isKey(key)) {
            drive();
            return;
        }
        if (use != Use.START && use != Use.CLONE) {
            privilege(stem);
        }
        boolean named = use == Use.CREATE || use == Use.SET || use == Use.START;
        var hardware = new NodeHardware(needs.guest().proxmox(), needs.guest().node());
        switch (stem) {
            case "net" -> needs.card(key, PropertyString.parse(value, "model"), use, () -> use == Use.START);
            case "hostpci" ->
                device("pci", PropertyString.parse(value, "host").get("mapping"), value.contains("romfile="));
            case "usb" -> device("usb", PropertyString.parse(value, "host").get("mapping"), false);
            case "virtiofs" ->
                device("dir", PropertyString.parse(value, "dirid").get("dirid"), false);
            case "cicustom" ->
                PropertyString.parse(value, "").values().values().stream()
                        .filter(file -> named)
                        .forEach(file -> needs.file(key, file, use == Use.START));
            case "hookscript" ->
                Optional.of(value).filter(file -> named).ifPresent(file -> needs.file(key, file, use != Use.CREATE));
            case "cpu" ->
                PropertyString.parse(value, "cputype")
                        .get("cputype")
                        .filter(type -> use == Use.CREATE || use == Use.SET)
                        .ifPresent(type -> needs.add(key, type, "type", look -> hardware.lackOfCpu(look, type)));
            case "machine" ->
                Optional.of(value)
                        .filter(machine -> named)
                        .ifPresent(machine -> needs.add(
                                key,
                                machine,
                                "",
                                look -> hardware.lackOfMachine(look, machine)
                                        .map(lack -> lack.stopping(use == Use.START))));
            default -> {}
        }
    }

    private void privilege(String stem) {
        switch (stem) {
            case "cores", "cpu", "cpulimit", "cpuunits", "numa", "sockets", "vcpus" ->
                needs.privilege(key, "VM.Config.CPU");
            case "memory", "balloon", "shares" -> needs.privilege(key, "VM.Config.Memory");
            case "acpi",
                    "hotplug",
                    "machine",
                    "scsihw",
                    "smbios",
                    "tablet",
                    "vga",
                    "watchdog",
                    "audio",
                    "rng",
                    "usb",
                    "hostpci",
                    "serial" -> needs.privilege(key, "VM.Config.HWType");
            case "agent",
                    "bios",
                    "description",
                    "keyboard",
                    "name",
                    "onboot",
                    "ostype",
                    "protection",
                    "startup",
                    "tags" -> needs.privilege(key, "VM.Config.Options");
            case "boot", "virtiofs" -> needs.privilege(key, "VM.Config.Disk");
            case "net" -> needs.privilege(key, "VM.Config.Network");
            case "cicustom",
                    "cipassword",
                    "citype",
                    "ciuser",
                    "ciupgrade",
                    "nameserver",
                    "searchdomain",
                    "sshkeys",
                    "ipconfig" -> needs.privilege(key, "VM.Config.Cloudinit", "VM.Config.Network");
            case "affinity", "arch", "args", "hookscript", "hugepages", "keephugepages", "ivshmem" -> needs.root(key);
            default -> {}
        }
        if (stem.equals("startup")) {
            needs.privilege(key, Privilege.on(needs.guest().proxmox(), "/", "Sys.Modify"));
        }
        if (stem.equals("serial") && !value.equals("socket")) {
            needs.root(key);
        }
        if (value.contains("/dev/hwrng") && stem.equals("rng")) {
            needs.privilege(
                    key,
                    Privilege.on(needs.guest().proxmox(), "/mapping/hwrng", "Mapping.Use")
                            .listed());
        }
    }

    private void device(String type, Optional<String> mapping, boolean rootOnly) {
        if (use != Use.START
                && (rootOnly
                        || (mapping.isEmpty() && !value.toLowerCase(Locale.ROOT).contains("spice")))) {
            needs.root(key);
        }
        mapping.ifPresent(name -> {
            if (use != Use.START) {
                needs.privilege(
                        key, Privilege.on(needs.guest().proxmox(), "/mapping/" + type + "/" + name, "Mapping.Use"));
            }
            if (use != Use.UNSET && use != Use.CLONE) {
                needs.add(
                        key,
                        name,
                        "mapping",
                        look -> new NodeHardware(
                                        needs.guest().proxmox(), needs.guest().node())
                                .lackOfMapping(look, type, name)
                                .map(lack -> lack.stopping(use == Use.START)));
            }
        });
    }

    private void drive() {
        String id = Volumes.id(value);
        boolean disc = Volumes.isDisc(value);
        boolean cloudInit = id.contains("cloudinit");
        // The call that creates a VM takes its drives without a privilege for them, but images are imported afterwards.
        if (use == Use.SET || use == Use.UNSET || (use == Use.CREATE && value.contains("import-from="))) {
            needs.privilege(key, disc || cloudInit ? "VM.Config.CDROM" : "VM.Config.Disk");
            if (cloudInit) {
                needs.add(needs.onGuest("VM.Config.Cloudinit").listed());
            }
        }
        if (disc && id.equals("cdrom") && use != Use.START && use != Use.UNSET) {
            needs.privilege(key, Privilege.on(needs.guest().proxmox(), "/", "Sys.Console"));
        }
        if (use == Use.START && disc && Volumes.isOnStorage(id)) {
            needs.file(key, id, true);
        }
        if (use == Use.CREATE || use == Use.SET) {
            attaching(id, disc);
        }
    }

    private void attaching(String id, boolean disc) {
        Matcher fresh = NEW_VOLUME.matcher(id);
        if (!fresh.matches()) {
            if (disc && Volumes.isOnStorage(id)) {
                needs.file(key, id, true);
                needs.reading(key, id);
            }
        } else if (fresh.group(2).equals("cloudinit")) {
            needs.add(
                    key,
                    fresh.group(1),
                    "datastore",
                    look -> needs.storage(fresh.group(1)).lack(look, "images"));
            needs.add(needs.storage(fresh.group(1))
                    .privilege("Datastore.AllocateSpace")
                    .listed());
        } else {
            needs.allocate(
                    key, fresh.group(1), key.matches("efidisk.*|tpmstate.*") ? 0 : Volumes.bytes(fresh.group(2) + "G"));
        }
        PropertyString.parse(value, "file")
                .get("import-from")
                .filter(Volumes::isOnStorage)
                .ifPresent(image -> {
                    needs.file(key, image, true);
                    needs.reading(key, image);
                });
    }
}
