package dev.purlin.proxmox.vm.config;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import dev.purlin.kit.value.Json;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.guest.CreationMark;
import dev.purlin.proxmox.guest.Guests;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One VM's configuration, with pending changes shown as made. */
public final class Config extends Options {
    private static final Pattern MARK = Pattern.compile("\\s*" + CreationMark.REGEX + "\\s*$");
    private static final Pattern DRIVE = Pattern.compile("(ide|sata|scsi|virtio|efidisk|tpmstate)\\d+");
    private static final Pattern CARD =
            Pattern.compile("(^|,)(?!macaddr=)([\\w-]+)=(\\p{XDigit}{2}(:\\p{XDigit}{2}){5})");

    /** The option that each kind of value gives without its name. */
    private static final Map<String, String> BARE = Map.ofEntries(
            Map.entry("agent", "enabled"),
            Map.entry("amd-sev", "type"),
            Map.entry("boot", "legacy"),
            Map.entry("cpu", "cputype"),
            Map.entry("hostpci", "host"),
            Map.entry("memory", "current"),
            Map.entry("net", "model"),
            Map.entry("rng", "source"),
            Map.entry("usb", "host"),
            Map.entry("vga", "type"),
            Map.entry("virtiofs", "dirid"),
            Map.entry("watchdog", "model"));

    private final int id;

    public Config(int id, JsonNode reply) {
        super(reply.propertyStream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().asText(""))));
        this.id = id;
    }

    public static Config of(Guests.Found found) {
        return new Config(found.guest().id(), found.config());
    }

    /** The configuration of a VM that is yet to be created. */
    public static Config none(int id) {
        return new Config(id, Json.object());
    }

    public int id() {
        return id;
    }

    public boolean isNew() {
        return values().isEmpty();
    }

    public boolean has(String key) {
        return text(key).isPresent();
    }

    /** Whether the VM is a clone that is yet to be configured. */
    public boolean isMarked() {
        return MARK.matcher(text("description", "")).find();
    }

    public Optional<String> description() {
        return text("description")
                .map(text -> MARK.matcher(text).replaceFirst("").strip())
                .filter(text -> !text.isEmpty());
    }

    /** The options of a key; none if it is unset. */
    public Options options(String key) {
        return new Options(parse(key).values());
    }

    public Optional<Options> device(String key) {
        return text(key).map(present -> options(key));
    }

    /** The keys that are this stem and a number, in numerical order. */
    public List<String> slots(String stem) {
        return values().keySet().stream()
                .filter(key -> !key.equals(stem) && stem(key).equals(stem))
                .sorted(Comparator.comparingInt(Config::index))
                .toList();
    }

    /** One more than the highest number in use after this stem. */
    public int extent(String stem) {
        return slots(stem).stream().mapToInt(slot -> index(slot) + 1).max().orElse(0);
    }

    public Optional<Drive> drive(String slot) {
        return device(slot).filter(present -> DRIVE.matcher(slot).matches()).map(options -> new Drive(slot, options));
    }

    public List<Drive> drives() {
        return values().keySet().stream()
                .sorted(Comparator.comparing(Config::stem).thenComparingInt(Config::index))
                .flatMap(key -> drive(key).stream())
                .toList();
    }

    public Optional<Drive> cloudInitDrive() {
        return drives().stream()
                .filter(drive -> drive.kind() == Drive.Kind.CLOUD_INIT)
                .findFirst();
    }

    /** The volumes that would be destroyed with the VM. */
    public List<String> ownVolumes() {
        Stream<Drive> unused = slots("unused").stream().map(slot -> new Drive(slot, options(slot)));
        return Stream.concat(drives().stream(), unused)
                .filter(drive -> drive.belongsTo(id))
                .map(Drive::volume)
                .toList();
    }

    /** A drive without its size, which Proxmox then takes from the volume. */
    public String unsized(String slot) {
        return parse(slot).remove("size").toString();
    }

    PropertyString parse(String key) {
        String text = text(key, "");
        // A network card's model doubles as the name of its address.
        String plain = stem(key).equals("net") ? CARD.matcher(text).replaceFirst("$1$2,macaddr=$3") : text;
        return PropertyString.parse(plain, BARE.getOrDefault(stem(key), "file"));
    }

    static String stem(String key) {
        return CharMatcher.inRange('0', '9').trimTrailingFrom(key);
    }

    static int index(String key) {
        return Integer.parseInt("0" + key.substring(stem(key).length()));
    }
}
