package dev.purlin.simulator.firewall;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Digest;
import dev.purlin.simulator.core.FileText;
import dev.purlin.simulator.core.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One firewall file: the cluster's, a node's or a guest's. */
final class Ruleset {
    /** A security group with its rules, or an IP set with its entries. */
    static final class Section {
        final List<ObjectNode> items = new ArrayList<>();
        String comment = "";
    }

    final ObjectNode options = Json.object();
    final List<ObjectNode> rules = new ArrayList<>();

    // Names are in lower case, as Proxmox makes them when it reads the file.
    final Map<String, ObjectNode> aliases = new TreeMap<>();
    final Map<String, Section> ipsets = new TreeMap<>();
    final Map<String, Section> groups = new TreeMap<>();

    static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** A comment as it comes back from the file; null if nothing is left of it. Perl takes 0 for false. */
    static @Nullable String comment(String text) {
        String kept = FileText.trimmed(FileText.withoutLastBytes(text.replaceFirst("(?s)\n.*", ""), "\\h"));
        return kept.isEmpty() || kept.equals("0") ? null : kept;
    }

    /** Copies of the entries, each with the digest of them all. */
    static List<ObjectNode> withDigest(List<ObjectNode> entries) {
        String digest = Digest.of(entries);
        return entries.stream()
                .map(entry -> entry.deepCopy().put("digest", digest))
                .toList();
    }
}
