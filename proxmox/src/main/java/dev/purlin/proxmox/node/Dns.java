package dev.purlin.proxmox.node;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Rewritten;
import dev.purlin.proxmox.format.IpAddress;
import java.util.List;
import java.util.Set;

@Doc("A node's resolver settings. Deleting the resource leaves them as they are.")
@ImportId("<nodeName>")
public record Dns(
        @Doc("The node.") @Key @Replaces String nodeName,
        // Proxmox writes a list of domains as it is given, but reports only the first.
        @Doc("The search domain.") @Rewritten String domain,

        @Doc("Up to three name servers, in the order in which they are asked.") @As(IpAddress.class)
        List<String> servers)
        implements Checked {
    static final int MOST_SERVERS = 3;

    @Doc("Reads a node's resolver settings.")
    record Get(@Doc("The node.") String nodeName) {}

    record Found(
            @Doc("The node's name, followed by `_dns`.") String id,
            @Inline Dns dns) {}

    @Override
    public void check(Problems problems) {
        if (domain.chars().anyMatch(Character::isISOControl)) {
            problems.add("domain", "must be on one line");
        }
        if (servers.size() > MOST_SERVERS) {
            problems.add("servers", "takes three addresses at most");
        }
        if (servers.contains("0.0.0.0") || Set.copyOf(servers).size() < servers.size()) {
            problems.add("servers", "must hold neither 0.0.0.0 nor an address twice, since Proxmox drops those");
        }
    }
}
