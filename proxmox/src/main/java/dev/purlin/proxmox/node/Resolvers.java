package dev.purlin.proxmox.node;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import java.util.Optional;
import java.util.stream.IntStream;

final class Resolvers extends NodeOptions<Dns> {
    Resolvers(Proxmox proxmox) {
        super(proxmox, "dns", "_dns", "its resolver settings");
    }

    @Override
    Dns decode(String node, JsonNode reply) {
        return new Dns(
                node,
                reply.path("search").asText(""),
                IntStream.rangeClosed(1, Dns.MOST_SERVERS)
                        .mapToObj(i -> Loose.text(reply.path("dns" + i)))
                        .flatMap(Optional::stream)
                        .toList());
    }

    /** The call replaces all the settings, so a server that is left out goes. */
    @Override
    Params encode(Dns wanted, JsonNode reply) {
        Params params = Params.of("search", wanted.domain());
        for (int i = 0; i < wanted.servers().size(); i++) {
            params.set("dns" + (i + 1), wanted.servers().get(i));
        }
        return params;
    }
}
