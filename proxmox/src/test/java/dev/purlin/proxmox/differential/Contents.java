package dev.purlin.proxmox.differential;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.proxmox.Outsider;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a cluster holds, as {@code place=value} lines, without what it makes up or would assume anyway. */
final class Contents {
    private static final Pattern MADE_UP = Pattern.compile("digest|meta|ctime|ipversion|cipassword|used");
    private static final Pattern PROPERTY_STRING = Pattern.compile(
            "(scsi|virtio|sata|ide|net|ipconfig|mp|efidisk|tpmstate|rng|audio)\\d+|rootfs|cpu|agent|vga|memory"
                    + "|startup|features|smbios1|boot|log_ratelimit");
    // What qemu-server and pve-container assume for a key that is absent.
    private static final Pattern ASSUMED = Pattern.compile("\\.("
            + String.join(
                    "|",
                    "(acpi|tablet|replicate|(scsi|virtio)\\d+\\.backup)=1",
                    "(numa|protection|template|onboot|agent|fstrim_cloned_disks|pre-enrolled-keys|ssd|iothread|net\\d+\\.firewall)=0",
                    "vga\\.memory=16|cpulimit=0|host-managed=0",
                    "agent\\.type=virtio|aio=io_uring|cache=none|discard=ignore|bios=seabios|format=raw")
            + ")$");
    private static final List<String> NAMES = List.of("pos", "name", "cidr", "volid");

    private final Set<String> lines = new TreeSet<>();

    private Contents() {}

    /** Each property of {@code paths} is a label and the path that it stands for. */
    static Set<String> of(Outsider api, JsonNode paths) {
        var contents = new Contents();
        paths.properties()
                .forEach(path -> contents.flatten(
                        path.getKey(), "", api.get(path.getValue().asText())));
        contents.lines.removeIf(ASSUMED.asPredicate());
        // Proxmox notes the size of a cloud-init drive when it clones one, but not when it makes one.
        contents.lines.removeIf(line -> line.endsWith(".ide2.size=4M"));
        return contents.lines;
    }

    private void flatten(String place, String key, JsonNode node) {
        node.properties().stream()
                .filter(field -> !MADE_UP.matcher(field.getKey()).matches())
                .forEach(field -> flatten(place + "." + field.getKey(), field.getKey(), field.getValue()));
        if (node.isArray()) {
            node.forEach(entry -> flatten(place + "[" + name(entry) + "]", "", entry));
        } else if (PROPERTY_STRING.matcher(key).matches()) {
            Arrays.stream(node.asText().split(","))
                    .forEach(part -> add(place + (part.contains("=") ? "." : "=") + part));
        } else if (key.equals("tags")) {
            add(place + "=" + Arrays.stream(node.asText().split(";")).sorted().collect(Collectors.joining(";")));
        } else if (node.isValueNode()) {
            add(place + "=" + node.asText());
        }
    }

    private void add(String line) {
        if (!line.strip().endsWith("=")) {
            lines.add(line.strip()
                    .replaceFirst("(vga)\\.type=|(cpu)\\.cputype=|(agent)\\.enabled=", "$1$2$3=")
                    .replaceAll("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}", "<uuid>")
                    .replaceAll("BC:24:11(:\\p{XDigit}{2}){3}", "<mac>")
                    // Proxmox numbers a guest's volumes in the order of a Perl hash.
                    .replaceAll("-disk-\\d+", "-disk-<n>"));
        }
    }

    private static String name(JsonNode entry) {
        return NAMES.stream()
                .filter(entry::has)
                .map(name -> entry.path(name).asText())
                .findFirst()
                .orElseThrow();
    }
}
