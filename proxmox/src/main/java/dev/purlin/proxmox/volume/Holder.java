package dev.purlin.proxmox.volume;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Need;
import dev.purlin.kit.ProviderException;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.guest.Guest;
import dev.purlin.proxmox.guest.GuestKind;
import dev.purlin.proxmox.guest.Guests;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Proxmox grows and backs up a volume only as part of a guest, so a VM that never runs holds it for that time. */
record Holder(Proxmox proxmox) {
    static final int ID = 999_999_998;
    static final Duration LIMIT = Duration.ofMinutes(30);
    static final String SLOT = "scsi0";

    private static final String NAME = "purlin-volume-holder";

    List<Need> needs(String... privileges) {
        return Stream.concat(Stream.of("VM.Allocate", "VM.Audit", "VM.Config.Options"), Stream.of(privileges))
                .<Need>map(name -> Privilege.on(proxmox, "/vms/" + ID, name))
                .toList();
    }

    void with(Volume volume, Consumer<Guest> work) {
        var guest = new Guest(proxmox, GuestKind.VM, volume.nodeName(), ID);
        Params params = Params.of("vmid", ID).set("name", NAME).set(SLOT, volume.volumeId());
        proxmox.turns().take(NAME, () -> {
            clearAway();
            try {
                guest.run(
                        "POST",
                        proxmox.at("nodes/{}/qemu", guest.node()),
                        "create",
                        params,
                        "attaching " + volume.volumeId(),
                        LIMIT,
                        () -> guest.config().isPresent());
                work.accept(guest);
            } finally {
                clearAway();
            }
            return true;
        });
    }

    /** Also the one that a killed run has left. The volume is not its own, and stays. */
    private void clearAway() {
        Guests.any(proxmox, ID).ifPresent(found -> {
            // One that is still being made has no name yet.
            JsonNode config = found.config().has("name")
                    ? found.config()
                    : found.guest().unlockedConfig(LIMIT).orElse(found.config());
            if (!config.path("name").asText().equals(NAME)) {
                throw new ProviderException("the guest ID " + ID + " is needed to hold a volume for a moment; give "
                        + found.guest() + " another");
            }
            found.guest().destroy(false, false, LIMIT);
        });
    }
}
