package dev.purlin.proxmox.guest;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.needs.Storage;
import dev.purlin.proxmox.needs.StoredFile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the volumes of VMs and of containers have in common. */
public final class Volumes {
    private static final Pattern KEY = Pattern.compile("(ide|sata|scsi|virtio|efidisk|tpmstate|mp|unused)\\d+|rootfs");
    private static final Pattern SIZE = Pattern.compile("(\\d{1,16}(?:\\.\\d{1,15})?)([KMGT]?)");

    private Volumes() {}

    public static boolean isKey(String key) {
        return KEY.matcher(key).matches();
    }

    /** The volume's ID, a path, or for a CD drive also {@code none} or {@code cdrom}. */
    public static String id(String value) {
        PropertyString options = PropertyString.parse(value, "file");
        return options.get("file").or(() -> options.get("volume")).orElse("");
    }

    /** Whether it is an image in a CD drive, which the guest does not own. */
    public static boolean isDisc(String value) {
        return value.contains("media=cdrom") && !id(value).contains("cloudinit");
    }

    public static boolean isOnStorage(String id) {
        return id.contains(":") && !id.startsWith("/");
    }

    /** Proxmox takes a volume's owner from its name. */
    public static boolean isOwn(String id, int guest) {
        return id.matches("[^/].*[:/](vm|base|subvol|basevol)-" + guest + "-[^/]+");
    }

    /** Proxmox maps whole storages in a migration. One is mapped if all its volumes are due on another, or if the new node lacks it. */
    public static Optional<String> mapping(JsonNode config, List<Changes.Move> moves, Guest arrived, String otherwise) {
        Supplier<Set<String>> there = Suppliers.memoize(() -> arrived.storages().keySet());
        var storages = new LinkedHashMap<String, String>();
        for (Changes.Move move : moves) {
            String from = move.volume().replaceFirst(":.*", ":");
            long along = moves.stream()
                    .filter(other ->
                            other.volume().startsWith(from) && other.storage().equals(move.storage()))
                    .count();
            long all = keysOf(config).entrySet().stream()
                    .filter(key -> isKey(key.getKey())
                            && !key.getKey().startsWith("unused")
                            && id(key.getValue()).startsWith(from))
                    .count();
            if (along == all || !there.get().contains(from.replace(":", ""))) {
                storages.putIfAbsent(from, from + move.storage());
            }
        }
        return Optional.of(Stream.concat(storages.values().stream(), Stream.of(otherwise))
                        .filter(text -> !text.isEmpty())
                        .collect(Collectors.joining(",")))
                .filter(text -> !text.isEmpty());
    }

    public static long bytes(String size) {
        Matcher parts = SIZE.matcher(size);
        return parts.matches()
                ? (long) (Double.parseDouble(parts.group(1))
                        * Math.pow(1024, parts.group(2).isEmpty() ? 0 : "KMGT".indexOf(parts.group(2)) + 1))
                : 0;
    }

    /** Zero if the value does not say. */
    public static long size(String value) {
        return bytes(PropertyString.parse(value, "file").get("size").orElse(""));
    }

    public static Map<String, String> keysOf(JsonNode config) {
        var keys = new TreeMap<String, String>();
        config.properties().forEach(key -> keys.put(key.getKey(), key.getValue().asText("")));
        return keys;
    }

    /** A volume of the guest with its size, which for an unused one only its storage knows. */
    public static String describe(Guests.Found found, String id) {
        return keysOf(found.config()).entrySet().stream()
                .filter(key -> isKey(key.getKey()) && id(key.getValue()).equals(id))
                .map(key -> size(key.getValue()))
                .filter(size -> size > 0)
                .findFirst()
                .or(() -> isOnStorage(id) && !id.contains("cloudinit")
                        ? new StoredFile(found.guest().proxmox(), found.guest().node(), id).size()
                        : Optional.empty())
                .map(bytes -> id + " (" + Storage.gibibytes(bytes) + ")")
                .orElse(id);
    }
}
