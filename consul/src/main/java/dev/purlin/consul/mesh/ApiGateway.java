package dev.purlin.consul.mesh;

import dev.purlin.consul.client.Needs;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Required;
import java.util.List;
import java.util.Optional;

@Doc("A gateway whose routes are entries of their own.")
@ImportId({TypedEntry.IMPORT_ID, TypedEntry.IMPORT_ID_ELSEWHERE})
@Needs("Consul 1.15")
record ApiGateway(
        @Inline TypedEntry.Heading heading,

        @Doc("The ports that it listens on.") @Required List<Listener> listeners,

        @Doc("TLS for all listeners.") @Wire("TLS") Optional<Gateways.Tls> tls,

        @Doc("Limits for every service.") Optional<Gateways.Limits> defaults)
        implements TypedEntry, Checked {
    @Override
    public void check(Problems problems) {
        if (listeners.stream().map(Listener::name).distinct().count() < listeners.size()) {
            problems.add("listeners", "must each have a name of their own");
        }
    }

    record Listener(
            @Doc("Its name, by which routes attach to it.") String name,

            @Doc("The port.") @Range(min = 1, max = 65535) int port,

            @Doc("`http` or `tcp`.") @As(AnyCase.class) String protocol,

            @Doc("The host name that it serves; by default all.")
            Optional<String> hostname,

            @Doc("The most KiB of headers in a request.") @Range(min = 0) @Wire("MaxRequestHeadersKB")
            Optional<Integer> maxRequestHeadersKb,

            @Doc("Its TLS settings.") @Wire("TLS") Optional<Tls> tls) {}

    record Tls(
            @Doc("The certificates that it serves.") List<Certificate> certificates,

            @Doc("The oldest TLS version to accept.") @OneOf({"TLS_AUTO", "TLSv1_0", "TLSv1_1", "TLSv1_2", "TLSv1_3"})
            Optional<String> minVersion,

            @Doc("The newest.") @OneOf({"TLS_AUTO", "TLSv1_0", "TLSv1_1", "TLSv1_2", "TLSv1_3"})
            Optional<String> maxVersion,

            @Doc("The cipher suites for TLS 1.2 and older.") List<String> cipherSuites,

            @Doc("Where another certificate comes from.") @Wire("SDS")
            Optional<Gateways.Sds> sds) {}

    record Certificate(
            @Doc("The entry that has it.") String name,

            @Doc("The kind of that entry.")
            @Default("inline-certificate")
            @OneOf({"inline-certificate", "file-system-certificate"})
            String kind,

            @Inline Gateways.Elsewhere place) {}
}
