package dev.purlin.proxmox.guest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Maps;
import dev.purlin.kit.Operation;
import dev.purlin.kit.request.RequestFailure;
import dev.purlin.kit.value.Json;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import dev.purlin.proxmox.client.Task;
import java.math.BigDecimal;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Makes a guest from a backup. It never asks Proxmox to overwrite one.
 *
 * @param saved the guest that was backed up, on the node that is to get the new one
 */
public record Restoration(String fileId, Guests.Found saved) {
    /** Empty if the node has no such backup of a guest. */
    public static Optional<Restoration> of(Proxmox proxmox, String node, String fileId) {
        return Backup.guestOf(proxmox, node, fileId)
                .flatMap(guest -> proxmox.at("nodes/{}/vzdump/extractconfig", node)
                        .with("volume", fileId)
                        .find()
                        .map(text -> new Restoration(
                                fileId, new Guests.Found(guest, parse(text.asText()), Optional.empty()))));
    }

    /** Comments are the description, apart from those in which the archive maps its drives. */
    private static ObjectNode parse(String file) {
        ObjectNode config = Json.object();
        var description = new StringBuilder();
        file.lines().takeWhile(line -> !line.startsWith("[")).forEach(line -> {
            String[] parts = line.split(": ", 2);
            if (line.startsWith("#") && !line.matches("#(qmdump|vzdump)#.*")) {
                description
                        .append(URLDecoder.decode(line.substring(1).replace("+", "%2B"), UTF_8))
                        .append('\n');
            } else if (line.startsWith("lxc.") && parts.length == 2) {
                config.withArrayProperty("lxc").addArray().add(parts[0]).add(parts[1]);
            } else if (!line.startsWith("#") && parts.length == 2) {
                config.put(parts[0], parts[1]);
            }
        });
        return description.isEmpty() ? config : config.put("description", description.toString());
    }

    /** A VM's disks are in a backup unless they opt out, and a container's mount points only if they opt in. */
    static Optional<String> whyLeftOut(String key, String value) {
        if (!Volumes.isKey(key) || value.contains("media=cdrom")) {
            return Optional.empty();
        }
        if (key.startsWith("unused") || isBind(key, value)) {
            return Optional.of(key.startsWith("unused") ? "detached" : "a bind mount");
        }
        boolean included = PropertyString.parse(value, "file")
                .get("backup")
                .map(Loose::flag)
                .orElse(!key.startsWith("mp"));
        return included ? Optional.empty() : Optional.of("backup is false");
    }

    private static boolean isBind(String key, String value) {
        return key.startsWith("mp") && !Volumes.isOnStorage(Volumes.id(value));
    }

    /** The volumes whose data is not in the backup. */
    public List<String> missing() {
        return Maps.filterEntries(
                        keys(), key -> whyLeftOut(key.getKey(), key.getValue()).isPresent())
                .entrySet()
                .stream()
                .map(key -> key.getKey() + " (" + Volumes.id(key.getValue()) + ")")
                .toList();
    }

    /** The guest as it will come back: a VM without the disks that were left out, and a container without bind mounts. */
    Guests.Found expected() {
        ObjectNode config = saved.config().deepCopy();
        keys().forEach((key, value) -> {
            if (whyLeftOut(key, value).isPresent() && (!key.startsWith("mp") || isBind(key, value))) {
                config.remove(key);
            }
        });
        return new Guests.Found(saved.guest(), config, Optional.empty());
    }

    private Map<String, String> keys() {
        return Volumes.keysOf(saved.config());
    }

    Endpoint endpoint() {
        return saved.guest()
                .proxmox()
                .at("nodes/{}/{}", saved.guest().node(), saved.guest().kind().type);
    }

    /** Without a storage, each volume goes where it was. A container's do so only if they are named one by one. */
    Params params(String storage, boolean unique) {
        Params params = Params.of("unique", unique);
        if (saved.guest().kind() == GuestKind.VM) {
            return params.set("archive", fileId)
                    .set("storage", Optional.of(storage).filter(name -> !name.isEmpty()));
        }
        Maps.filterKeys(Volumes.keysOf(expected().config()), Volumes::isKey).forEach((key, value) -> {
            String place = storage.isEmpty() ? Volumes.id(value).replaceFirst(":.*", "") : storage;
            BigDecimal gibibytes = BigDecimal.valueOf(Volumes.size(value)).divide(BigDecimal.valueOf(1L << 30));
            params.set(
                    key,
                    PropertyString.parse(value, "volume")
                            .set("volume", place + ":" + gibibytes.toPlainString())
                            .remove("size"));
        });
        return params.set("ostemplate", fileId).set("restore", true);
    }

    /** Restores it as it was. {@code unique} gives it MAC addresses of its own. */
    public Guest to(int id, String storage, Optional<String> pool, boolean unique) {
        Guest guest = new Guest(
                saved.guest().proxmox(), saved.guest().kind(), saved.guest().node(), id);
        Task task =
                endpoint().start("POST", params(storage, unique).set("vmid", id).set("pool", pool));
        try {
            task.follow("restoring " + guest, SafetyBackup.LIMIT);
        } catch (ProxmoxException e) {
            throw clearedAway(guest, e);
        }
        // They are added only now, so that nothing is unpacked into the host's folders.
        Params binds = Params.none();
        Maps.filterEntries(keys(), key -> isBind(key.getKey(), key.getValue())).forEach(binds::set);
        if (!binds.isEmpty() && guest.proxmox().isRoot()) {
            guest.at("config").put(binds);
        } else if (!binds.isEmpty()) {
            Operation.warn("only root@pam may add the bind mounts " + String.join(", ", binds.names())
                    + ", so they are left out");
        }
        return guest;
    }

    /** A VM's restore that fails keeps the ID that it has claimed. */
    static ProxmoxException clearedAway(Guest guest, ProxmoxException failure) {
        if (!RequestFailure.isUncertain(failure)
                && guest.config()
                        .filter(config ->
                                Volumes.keysOf(config).keySet().stream().noneMatch(Volumes::isKey))
                        .isPresent()) {
            try {
                guest.destroy(false, false, Duration.ofMinutes(1));
            } catch (ProxmoxException e) {
                Operation.warn("the empty " + guest + " is left behind: " + e.getMessage());
            }
        }
        return failure;
    }
}
