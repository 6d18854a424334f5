package dev.purlin.consul.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Metadata;
import dev.purlin.consul.client.PathName;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Replaces;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What both ends of a peering declare. */
public record Peer(
        @Doc("This cluster's name for the other one.") @Key @Replaces @As(PathName.class) @Wire("Name")
        String peerName,

        @Doc(META) @Replaces Map<String, String> meta,
        @Doc(PARTITION) @Kept @Replaces Optional<String> partition)
        implements Checked {
    static final String META = "Metadata of the peering.";
    static final String PARTITION = "The admin partition (Enterprise); by default the provider's.";

    @Override
    public void check(Problems problems) {
        Metadata.check(problems, "meta", meta);
    }

    /** What Consul knows of a peering. */
    public record Status(
            @Doc("The state of the connection, such as `PENDING`, `ACTIVE` or `FAILING`.") @Output
            Optional<String> state,

            @Doc("When the peering was marked for deletion, if it was.") @Output
            Optional<String> deletedAt,

            @Doc("The ID that the other cluster gave the peering.") @Output @Wire("PeerID")
            Optional<String> peerId,

            @Doc("The other cluster's CA certificates.") @Output @Wire("PeerCAPems")
            List<String> peerCaPems,

            @Doc("The TLS name of the other cluster's servers.") @Output
            Optional<String> peerServerName,

            @Doc("The addresses of the other cluster's servers.") @Output
            List<String> peerServerAddresses) {}

    static <R extends Record> R decode(JsonNode peering, Class<R> type) {
        return Codec.decode(GoTime.in(peering, "DeletedAt"), type);
    }
}
