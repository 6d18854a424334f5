package dev.purlin.proxmox.container;

import dev.purlin.kit.ProviderException;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.guest.Creation;
import dev.purlin.proxmox.guest.CreationMark;
import dev.purlin.proxmox.guest.Guest;
import dev.purlin.proxmox.guest.GuestIds;
import dev.purlin.proxmox.guest.Guests;
import java.time.Duration;
import java.util.Optional;
import java.util.function.IntConsumer;

/**
 * Brings a container into being on its declared node, stopped.
 *
 * @param exists hears the ID as soon as the container is known to be ours
 */
record Birth(Guests guests, Container declared, Duration timeout, IntConsumer exists) {
    Guest fromArchive() {
        Container.OperatingSystem system = declared.operatingSystem().orElseThrow();
        Params params = Params.of("ostemplate", system.templateFileId()).set("unprivileged", declared.unprivileged());

        declared.options(Config.none(0)).forEach(params::set);
        declared.setup().userAccount().map(Initialization.UserAccount::params).ifPresent(params::and);
        String node = declared.nodeName();
        return claim(node, guests.proxmox().at("nodes/{}/lxc", node), "vmid", params);
    }

    /** A clone is made beside its source and then migrated, which works whether or not its storage is shared. */
    Guest cloneOf(Container.Clone origin) {
        Guests.Found source = guests.find(origin.vmId(), origin.nodeName().orElse(declared.nodeName()))
                .orElseThrow(() -> new ProviderException(
                        "clone.vmId names container " + origin.vmId() + ", which does not exist"));
        Config config = Config.of(source);
        if (declared.unprivileged() && !config.flag("unprivileged")) {
            throw new ProviderException("unprivileged cannot be set on a clone of " + source.guest()
                    + ", which is privileged; clone another");
        }
        String node = source.guest().node();
        boolean away = !node.equals(declared.nodeName());
        Optional<String> storage = origin.datastoreId().filter(name -> !name.isEmpty());
        Optional<String> storageHere = storage.filter(name -> !away || hasStorage(node, name));
        Params params = Params.of("full", origin.full())
                .set("storage", storageHere)
                .set("hostname", declared.setup().hostname().filter(name -> !name.isEmpty()))
                .set("description", config.description());
        Guest copy = claim(node, source.guest().at("clone"), "newid", params);
        return away
                ? copy.migrate(
                        declared.nodeName(),
                        Params.of("target-storage", storage.filter(name -> storageHere.isEmpty())),
                        timeout)
                : copy;
    }

    private boolean hasStorage(String node, String storage) {
        return guests.proxmox()
                .at("nodes/{}/storage", node)
                .with("enabled", true)
                .get()
                .findValuesAsText("storage")
                .contains(storage);
    }

    private Guest claim(String node, Endpoint endpoint, String idParameter, Params params) {
        String description = CreationMark.addedTo(params.get("description").orElse(""));
        params.set("description", description).set("pool", declared.poolId().filter(pool -> !pool.isEmpty()));
        return new GuestIds(guests.proxmox()).claim(declared.wantedId(), id -> {
            Guest guest = guests.on(node, id);
            new Creation(
                            guest,
                            endpoint,
                            params.set(idParameter, id),
                            made -> made.path("description").asText().strip().equals(description))
                    .run(timeout, () -> exists.accept(id));
            return guest;
        });
    }
}
