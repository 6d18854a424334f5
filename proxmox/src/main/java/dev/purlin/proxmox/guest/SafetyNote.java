package dev.purlin.proxmox.guest;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Proxmox;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The notes of a safety backup. The first line is for people too, and is all that a Proxmox Backup Server lists. A second
 * holds the resource's inputs without their secrets, so that an import can give the stack back what it had.
 *
 * @param reason as in "deleting" or "replacing"
 * @param pool empty if the guest was in none
 */
public record SafetyNote(String reason, boolean running, String node, String pool, String urn) {
    private static final Pattern LINE = Pattern.compile(
            "Purlin safety backup before ([^;]+); (running|stopped) on ([^;]+); (?:pool ([^;]+); )?stack [^;]*; resource (.+)");
    private static final String INPUTS = "Inputs: ";
    private static final int LONGEST_TEMPLATE = 1024;

    public static Optional<SafetyNote> of(Backup backup) {
        return LINE.matcher(backup.notes())
                .results()
                .findFirst()
                .map(line -> new SafetyNote(
                        line.group(1),
                        line.group(2).equals("running"),
                        line.group(3),
                        Objects.toString(line.group(4), ""),
                        line.group(5)));
    }

    /** As {@code project/stack}. */
    public String stack() {
        return part(1) + "/" + part(0).replaceFirst(".*:", "");
    }

    public String type() {
        return part(2).replaceFirst(".*\\$", "");
    }

    public boolean hasParent() {
        return part(2).contains("$");
    }

    public String name() {
        return part(3);
    }

    private String part(int position) {
        return Splitter.on("::")
                .limit(4)
                .splitToStream(urn)
                .skip(position)
                .findFirst()
                .orElse("");
    }

    private String line() {
        return ("Purlin safety backup before " + reason + "; " + (running ? "running" : "stopped") + " on " + node
                        + "; " + (pool.isEmpty() ? "" : "pool " + pool + "; ") + "stack " + stack() + "; resource "
                        + urn)
                .replaceAll("\\R", " ");
    }

    /** The first line as a template, in which a backslash and double braces have meanings. */
    String template() {
        return Ascii.truncate(line(), LONGEST_TEMPLATE / 2, "")
                .replace("\\", "\\\\")
                .replaceAll("\\{(?=\\{)", "(");
    }

    String whole(Value inputs) {
        return line() + "\n" + INPUTS + Json.text(Json.of(inputs));
    }

    public static Optional<Value> inputsOf(Proxmox proxmox, String node, String fileId) {
        String notes = Backup.file(proxmox, node, fileId).get().path("notes").asText();
        try {
            return notes.lines()
                    .filter(line -> line.startsWith(INPUTS))
                    .findFirst()
                    .map(line -> Json.toValue(Json.parse(line.substring(INPUTS.length()))))
                    .filter(inputs -> !inputs.fields().isEmpty());
        } catch (IllegalArgumentException edited) {
            return Optional.empty();
        }
    }
}
