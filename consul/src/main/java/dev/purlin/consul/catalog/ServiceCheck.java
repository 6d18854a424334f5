package dev.purlin.consul.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Required;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.kit.shape.Records;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A health check of a service in the catalog. */
public record ServiceCheck(
        @Doc("The check's ID, unique on its node.") @Key @Wire("CheckID")
        String checkId,

        @Doc("The check's name.") String name,
        @Doc("A note for people.") Optional<String> notes,

        @Doc("The check's state. If unset, it starts as `critical` and is then left to the monitor.")
        @Computed(optional = true, imported = false)
        Optional<String> status,

        @Doc("The `host:port` to connect to.") @Wire("Definition.TCP")
        Optional<String> tcp,

        @Doc("The URL to request.") @Wire("Definition.HTTP") Optional<String> http,

        @Doc("The request's method.") @Default("GET") @Wire("Definition.Method")
        String method,

        @Doc("The request's headers.") @Wire(Wire.BY_HAND) Set<Header> headers,

        @Doc("Whether any certificate is accepted.") @Default("false") @Wire("Definition.TLSSkipVerify")
        boolean tlsSkipVerify,

        @Doc("The time between runs.") @As(GoDuration.class) @Wire("Definition.Interval")
        String interval,

        @Doc("How long a run may take.") @As(GoDuration.class) @Wire("Definition.Timeout")
        String timeout,

        @Doc("How long the check may stay critical before the service is removed; `0s` for ever.")
        @Default("30s")
        @As(GoDuration.class)
        @Wire("Definition." + DEREGISTER)
        String deregisterCriticalServiceAfter,

        @Inline CheckOptions options)
        implements Checked {
    private static final List<String> PROBES = List.of("TCP", "HTTP", "GRPC", "UDP", "H2PING");
    private static final String DEREGISTER = "DeregisterCriticalServiceAfter";

    /** One header, with all its values. */
    public record Header(
            @Doc("The header's name.") @Key String name,
            @Doc("The header's values.") @Required List<String> values) {}

    @Override
    public void check(Problems problems) {
        problems.atMostOne("tcp", "http", "grpc", "udp", "h2ping");
    }

    static ServiceCheck of(JsonNode live) {
        ObjectNode json = live.deepCopy();
        ObjectNode definition = json.withObjectProperty("Definition");
        // Consul leaves out a zero, which must not read as the default.
        definition.put(DEREGISTER, definition.path(DEREGISTER).asText("0s"));
        List<Header> headers = definition
                .path("Header")
                .propertyStream()
                .map(header -> new Header(
                        header.getKey(),
                        header.getValue().valueStream().map(JsonNode::asText).toList()))
                .toList();
        return Records.with(Codec.decode(json, ServiceCheck.class), "headers", headers);
    }

    /** The server's check with this one's definition. Its output stays, and so does its state unless one is declared. */
    ObjectNode onto(JsonNode live) {
        ObjectNode json = Codec.encodeOnto(live, this);
        json.put(
                "Status",
                status.filter(state -> !state.isEmpty())
                        .orElse(live.path("Status").asText("critical")));
        if (PROBES.contains(live.path("Type").asText().toUpperCase(Locale.ROOT))) {
            PROBES.stream()
                    .filter(json.path("Definition")::has)
                    .findFirst()
                    .ifPresent(probe -> json.put("Type", probe.toLowerCase(Locale.ROOT)));
        }
        ObjectNode definition = json.withObjectProperty("Definition");
        // Newer servers keep a second copy of these for checks that were registered with one.
        Stream.of("Interval", "Timeout")
                .filter(copy -> Codec.isUsed(live.path(copy)))
                .forEach(copy -> json.put(copy, definition.path(copy).asText()));
        definition.remove("Header");
        headers.forEach(header ->
                header.values().forEach(definition.withObjectProperty("Header").putArray(header.name())::add));
        if (deregisterCriticalServiceAfter.isEmpty()) {
            definition.remove(DEREGISTER);
        }
        return json;
    }
}
