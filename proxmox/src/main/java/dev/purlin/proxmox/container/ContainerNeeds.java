package dev.purlin.proxmox.container;

import dev.purlin.kit.Need;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.guest.GuestNeeds;
import dev.purlin.proxmox.guest.GuestNeeds.Use;
import dev.purlin.proxmox.guest.Volumes;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a key of a container's configuration needs. {@link Rights} refuses what only root may set. */
record ContainerNeeds(GuestNeeds needs, Use use, String key, String value) {
    private static final Pattern NEW_VOLUME = Pattern.compile("([^:/]*):(\\d+(?:\\.\\d+)?)");

    void add() {
        String stem = key.replaceFirst("\\d+$", "");
        Proxmox proxmox = needs.guest().proxmox();
        if (stem.equals("net")) {
            // Since version 9 every write to a container looks for its bridges, after it is stored.
            needs.card(key, PropertyString.parse(value, ""), use, () -> use == Use.START || proxmox.isAtLeast(9, 0));
        } else if (stem.equals("hookscript") && use != Use.UNSET && use != Use.CLONE) {
            needs.file(key, value, use == Use.START);
        }
        if (use == Use.START || use == Use.CLONE) {
            return;
        }
        switch (stem) {
            case "ostemplate" -> archive();
            case "unprivileged" -> privileged(proxmox);
            case "cores", "cpuunits", "cpulimit" -> needs.privilege(key, "VM.Config.CPU");
            case "memory", "swap" -> needs.privilege(key, "VM.Config.Memory");
            case "net", "nameserver", "searchdomain", "hostname" -> needs.privilege(key, "VM.Config.Network");
            case "rootfs", "mp" -> volume();
            case "features" -> needs.privilege(key, "VM.Allocate");
            case "dev", "hookscript" -> needs.root(key);
            default -> needs.privilege(key, "VM.Config.Options");
        }
    }

    private void archive() {
        if (Volumes.isOnStorage(value)) {
            needs.file(key, value, true);
            needs.reading(key, value);
        }
    }

    private void privileged(Proxmox proxmox) {
        if (!Loose.flag(value)) {
            Privilege privilege = Privilege.on(proxmox, "/", "Sys.Modify")
                    .saying("is not set, so the container would be privileged; set `unprivileged: true`, or else");
            needs.add(privilege.listed());
            needs.add(Need.of("unprivileged", look -> privilege.lack(look).filter(lack -> proxmox.isAtLeast(9, 0))));
        }
    }

    private void volume() {
        needs.privilege(key, "VM.Config.Disk");
        Matcher fresh = NEW_VOLUME.matcher(Volumes.id(value));
        if (use != Use.UNSET && fresh.matches()) {
            needs.allocate(key, fresh.group(1), Volumes.bytes(fresh.group(2) + "G"));
        }
    }
}
