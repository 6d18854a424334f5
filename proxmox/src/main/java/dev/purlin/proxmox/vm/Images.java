package dev.purlin.proxmox.vm;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Operation;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.guest.Guest;
import dev.purlin.proxmox.ssh.NodeShell;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Imports disks from files that the API does not accept as sources by their ID, such as images stored as ISOs. */
record Images(Guest guest) {
    private static final String OPTION = "import-from";
    private static final Pattern REFUSED = Pattern.compile("([^:]+):(iso|vztmpl|snippets|backup)/.+");

    /** Only {@code root@pam} may give the API a path instead. */
    static boolean needsShell(Proxmox proxmox, String source) {
        return REFUSED.matcher(source).matches() && !proxmox.isRoot();
    }

    /** The parameters with such sources named by their paths. */
    Params resolved(Params params) {
        for (String key : List.copyOf(params.names())) {
            if (key.matches("(ide|sata|scsi|virtio)\\d+")) {
                params.set(key, resolved(params.get(key).orElseThrow()));
            }
        }
        return params;
    }

    void importByShell(String slot, String drive) {
        Operation.status("importing " + slot + " of " + guest + " over SSH");
        new NodeShell(guest.proxmox(), guest.node())
                .run("qm", "set", Integer.toString(guest.id()), "--" + slot, resolved(drive));
    }

    private String resolved(String drive) {
        PropertyString options = PropertyString.parse(drive, "file");
        Matcher source = REFUSED.matcher(options.get(OPTION).orElse(""));
        if (source.matches()) {
            JsonNode file = guest.proxmox()
                    .at("nodes/{}/storage/{}/content/{}", guest.node(), source.group(1), source.group())
                    .get();
            options.set(OPTION, file.path("path").asText());
        }
        return options.toString();
    }
}
