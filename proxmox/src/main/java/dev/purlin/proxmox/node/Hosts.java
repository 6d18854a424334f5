package dev.purlin.proxmox.node;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.From;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Required;
import dev.purlin.proxmox.format.IpAddress;
import java.util.List;
import java.util.Optional;

@Doc("The entries of a node's `/etc/hosts`. Comments in the file are kept, and deleting the resource leaves the file.")
@ImportId("<nodeName>")
public record Hosts(
        @Doc("The node.") @Key @Replaces String nodeName,

        @Doc("Every entry that the file is to have, in order.") @Required
        List<Entry> entry,

        @Doc("The entries that the file has.") @Output @From("entry")
        List<Entry> entries,

        @Doc("The address of each entry.") @Output @From("entry")
        List<String> addresses,

        @Doc("The names of each entry.") @Output @From("entry")
        List<List<String>> hostnames,

        @Doc("The SHA-1 digest of the file.") @Output @From("entry")
        Optional<String> digest)
        implements Checked {

    public record Entry(
            @Doc("An IPv4 or IPv6 address.") @As(IpAddress.class)
            String address,

            @Doc("Its names, the canonical one first.") @Required
            List<String> hostnames)
            implements Checked {

        @Override
        public void check(Problems problems) {
            if (hostnames.isEmpty()) {
                problems.add("hostnames", "must have at least one name");
            }
        }

        /** The address in the spelling that all its spellings share. */
        String key() {
            return IpAddress.parse(address).orElse(address);
        }

        String line() {
            return address + " " + String.join(" ", hostnames);
        }
    }

    static Hosts of(String node, List<Entry> entries, String digest) {
        return new Hosts(
                node,
                entries,
                entries,
                entries.stream().map(Entry::address).toList(),
                entries.stream().map(Entry::hostnames).toList(),
                Optional.of(digest));
    }

    @Override
    public void check(Problems problems) {
        if (entry.isEmpty()) {
            problems.add("entry", "must have at least one element");
        }
    }
}
