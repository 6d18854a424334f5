package dev.purlin.proxmox.node;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Create;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Plan;
import dev.purlin.kit.Problems;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.Words;
import dev.purlin.kit.Write;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Sha1;
import dev.purlin.proxmox.format.IpAddress;
import dev.purlin.proxmox.node.Hosts.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

final class HostsFiles extends NodeSettings<Hosts> {
    HostsFiles(Proxmox proxmox) {
        super(proxmox, "_hosts", "its /etc/hosts");
    }

    /** Names are judged here, not in the check, so that a file with ones that Proxmox refuses can still be imported. */
    @Override
    public void review(Optional<Hosts> recorded, Hosts declared, Problems problems) {
        for (int i = 0; i < declared.entry().size(); i++) {
            Entry entry = declared.entry().get(i);
            if (entry.address().contains("%")) {
                problems.add(
                        "entry[" + i + "].address",
                        "has a zone, which Proxmox refuses to write; remove the zone or the entry");
            }
            for (int j = 0; j < entry.hostnames().size(); j++) {
                if (!HostsFile.isWritableName(entry.hostnames().get(j))) {
                    problems.add(
                            "entry[" + i + "].hostnames[" + j + "]",
                            "must be one name of letters, digits, dots and hyphens; Proxmox refuses to write any other");
                }
            }
        }
        String lines =
                declared.entry().stream().map(entry -> entry.line() + "\n").collect(Collectors.joining());
        Params.of("data", lines)
                .set("digest", Sha1.of(lines))
                .excess()
                .ifPresent(excess -> problems.add("entry", excess));
        recorded.ifPresent(old ->
                warnings(old.entry(), declared, false).forEach(warning -> problems.warn("entry", warning, "nodeName")));
    }

    @Override
    public Plan planCreate(Create<Hosts> create) {
        Hosts declared = create.declared();
        if (create.problems().isKnown("")) {
            warnings(read(declared.nodeName()).entry(), declared, true)
                    .forEach(warning -> create.meets(Existing.takenOver("entry " + warning)));
        }
        return super.planCreate(create);
    }

    private static List<String> warnings(List<Entry> before, Hosts declared, boolean creating) {
        String node = declared.nodeName();
        var warnings = new ArrayList<String>();
        Set<String> staying = declared.entry().stream()
                .flatMap(entry -> entry.hostnames().stream().map(name -> entry.key() + " " + name))
                .collect(Collectors.toSet());
        List<String> lost = before.stream()
                .map(entry -> new Entry(
                        entry.address(),
                        entry.hostnames().stream()
                                .filter(name -> !staying.contains(entry.key() + " " + name))
                                .toList()))
                .filter(entry -> !entry.hostnames().isEmpty())
                .map(Entry::line)
                .toList();
        if (creating && !lost.isEmpty()) {
            warnings.add("replaces what /etc/hosts on " + node + " holds, which drops " + Words.some(lost));
        }
        Predicate<Entry> localhost = entry -> entry.hostnames().stream().anyMatch("localhost"::equalsIgnoreCase);
        if (before.stream().anyMatch(localhost) && declared.entry().stream().noneMatch(localhost)) {
            warnings.add("drops localhost, which services on the node rely on");
        }
        Predicate<Entry> itself = entry ->
                entry.hostnames().stream().anyMatch(node::equalsIgnoreCase) && !IpAddress.isLoopback(entry.address());
        if (before.stream().anyMatch(itself) && declared.entry().stream().noneMatch(itself)) {
            warnings.add(
                    "leaves " + node
                            + " with no address outside loopback; unless DNS gives it one, its cluster file system will not start again");
        }
        return warnings;
    }

    @Override
    public String create(Create<Hosts> create) {
        write(create, live -> create.declared().entry());
        return id(create.declared().nodeName());
    }

    @Override
    public Optional<Hosts> read(Ref<Hosts> ref) {
        return Optional.of(read(node(ref)));
    }

    Hosts read(String node) {
        JsonNode reply = at(node).get();
        return Hosts.of(node, parse(reply).entries(), reply.path("digest").asText());
    }

    @Override
    public void update(Update<Hosts> update) {
        write(
                update,
                live -> HostsEntries.merged(update, Hosts.of(update.declared().nodeName(), live, "")));
    }

    /** Writes the entries that the function makes of the live ones. A file that has them already is not touched. */
    private void write(Write<Hosts> write, UnaryOperator<List<Entry>> change) {
        String node = write.declared().nodeName();

        JsonNode reply = at(node).get();
        HostsFile file = parse(reply);
        List<Entry> entries = change.apply(file.entries());
        String digest = reply.path("digest").asText();
        if (!entries.equals(file.entries())) {
            String text = file.with(entries);
            // The digest makes a repeat harmless.
            at(node).send("POST", Params.of("data", text).guardedBy(reply));
            digest = Sha1.of(text);
            if (!file.junk().isEmpty()) {
                Operation.warn(
                        "these lines of /etc/hosts were no entries and are now comments: " + Words.some(file.junk()));
            }
        }
        // An outside edit that stays gets into `entry` by a refresh alone, or the next update would undo it
        // unasked.
        write.observed(Records.with(
                Hosts.of(node, entries, digest), "entry", write.declared().entry()));
    }

    private static HostsFile parse(JsonNode reply) {
        if (!reply.path("data").isValueNode() || !reply.hasNonNull("digest")) {
            throw new ProviderException(
                    "Proxmox VE's reply lacks the hosts file or its digest; check any proxy in between");
        }
        return new HostsFile(reply.path("data").asText(""));
    }

    private Endpoint at(String node) {
        return proxmox.at("nodes/{}/hosts", node);
    }

    @Override
    String place() {
        return "nodes/{nodeName}/hosts";
    }
}
