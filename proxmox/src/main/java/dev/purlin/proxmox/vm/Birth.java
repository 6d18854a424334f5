package dev.purlin.proxmox.vm;

import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.client.ProxmoxException;
import dev.purlin.proxmox.guest.Creation;
import dev.purlin.proxmox.guest.CreationMark;
import dev.purlin.proxmox.guest.Guest;
import dev.purlin.proxmox.guest.GuestIds;
import dev.purlin.proxmox.guest.Guests;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Drive;
import dev.purlin.proxmox.vm.config.Plan;
import dev.purlin.proxmox.vm.config.Settings;
import dev.purlin.proxmox.vm.device.Smbios;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Brings a VM into being, from nothing or as a clone.
 *
 * @param exists hears the ID as soon as the VM is known to be ours
 */
record Birth(Guests guests, Blueprint<?> declared, IntConsumer exists) {
    Guest fromNothing() {
        return new GuestIds(guests.proxmox()).claim(declared.wantedId(), id -> {
            Config none = Config.none(id);
            Settings all = declared.settings(none);
            // Imports wait until the VM exists, since some of them cannot go through the API.
            var plan = new Plan(new Settings(none), all.only(Predicate.not(all.imports()::contains)));
            Params params =
                    plan.changes(none).and(plan.boot(none)).set("vmid", id).set("pool", declared.firstPool());
            PropertyString smbios = PropertyString.parse(params.get(Smbios.KEY).orElse(""), "");
            String uuid = smbios.get("uuid").orElseGet(() -> UUID.randomUUID().toString());
            params.set(Smbios.KEY, smbios.set("uuid", uuid));
            Guest guest = guests.on(declared.nodeName(), id);
            new Creation(
                            guest,
                            guests.proxmox().at("nodes/{}/qemu", guest.node()),
                            params,
                            config -> config.path(Smbios.KEY).asText().contains(uuid))
                    .run(Conduct.seconds(declared.conduct().timeoutCreate()), () -> exists.accept(id));
            return guest;
        });
    }

    /** What {@link #fromNothing} leaves to be done. */
    static Plan remainder(Blueprint<?> declared, Config live) {
        Settings all = declared.settings(Config.none(live.id()));
        return new Plan(new Settings(live), all.only(all.imports()::contains, live));
    }

    /** The clone is on the source's node if its disks cannot be made on the declared one. */
    Guest cloneOf(Origin origin) {
        Guests.Found source = guests.find(origin.id(), origin.node().isEmpty() ? declared.nodeName() : origin.node())
                .orElseThrow(() -> new ProviderException("clone names VM " + origin.id() + ", which does not exist"));
        Config config = Config.of(source);
        Params params = Params.of("full", origin.full())
                .set("format", given(origin.format()))
                .set("snapname", given(origin.snapshot()))
                .set("bwlimit", origin.bandwidth())
                .set("pool", declared.firstPool());
        String node = place(origin, source.guest(), config, params);
        for (int attempt = 1; ; attempt++) {
            try {
                return new GuestIds(guests.proxmox())
                        .claim(declared.wantedId(), id -> clone(source.guest(), config, guests.on(node, id), params));
            } catch (ProxmoxException e) {
                if (attempt >= origin.attempts() || !e.is(ProxmoxException.Kind.REJECTED)) {
                    throw e;
                }
                Operation.warn("trying again after this: " + e.getMessage());
            }
        }
    }

    private Guest clone(Guest source, Config config, Guest copy, Params common) {
        String description = CreationMark.addedTo(config.description().orElse(""));
        Params params = Params.of("newid", copy.id())
                .set("name", given(declared.name()))
                .set("description", description)
                .and(common);
        new Creation(
                        copy,
                        source.at("clone"),
                        params,
                        made -> made.path("description").asText().strip().equals(description))
                .run(Conduct.seconds(declared.conduct().timeoutClone()), () -> exists.accept(copy.id()));
        return copy;
    }

    /** Chooses the clone's first node and storage, and returns the node. */
    private String place(Origin origin, Guest source, Config config, Params params) {
        if (source.node().equals(declared.nodeName())) {
            params.set("storage", given(origin.storage()));
            return source.node();
        }
        Map<String, Boolean> shared = storages(source);
        boolean direct = Stream.concat(config.drives().stream().map(Drive::storage), Stream.of(origin.storage()))
                .allMatch(storage -> storage.isEmpty() || shared.getOrDefault(storage, false));
        params.set("storage", given(origin.storage()).filter(shared::containsKey));
        if (direct) {
            params.set("target", declared.nodeName());
            return declared.nodeName();
        }
        return source.node();
    }

    /** The storages of a guest's node, each with whether it is shared. */
    static Map<String, Boolean> storages(Guest guest) {
        return guest.proxmox()
                .at("nodes/{}/storage", guest.node())
                .get()
                .valueStream()
                .filter(storage -> Loose.flag(storage.path("enabled")))
                .collect(Collectors.toMap(
                        storage -> storage.path("storage").asText(), storage -> Loose.flag(storage.path("shared"))));
    }

    private static Optional<String> given(String text) {
        return Optional.of(text).filter(present -> !present.isEmpty());
    }
}
