package dev.purlin.consul.mesh;

import dev.purlin.consul.client.Needs;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Exact;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Single;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.kit.format.JsonObject;
import java.util.List;
import java.util.Optional;

/** How a service's proxy treats the services that it calls. */
record Upstreams(
        @Doc("Settings for every upstream.") @Single Optional<Settings> defaults,
        @Doc("Settings for single upstreams.") List<Upstream> overrides) {

    static final String GATEWAY_MODE = "The mesh gateway that traffic passes: `none`, `local` or `remote`.";

    record Upstream(
            @Doc("The upstream service.") Optional<String> name,

            @Doc("Its namespace; by default the entry's.") @Needs("Consul Enterprise")
            Optional<String> namespace,

            @Doc("Its partition; by default the entry's.") @Needs("Consul Enterprise 1.11")
            Optional<String> partition,

            @Doc("The peer that has it.") @Needs("Consul 1.15")
            Optional<String> peer,

            @Doc("An Envoy listener that replaces the generated one.") @As(JsonObject.class) @Wire("EnvoyListenerJSON")
            Optional<String> envoyListenerJson,

            @Inline Settings settings)
            implements Checked {
        @Override
        public void check(Problems problems) {
            Rules.required(problems, "name", name);
        }
    }

    record Settings(
            @Doc("The upstream's protocol.") @As(AnyCase.class)
            Optional<String> protocol,

            @Doc("Milliseconds that connecting may take.") @Range(min = 0)
            Optional<Integer> connectTimeoutMs,

            @Doc("Limits on each proxy's use of the upstream.") @Single
            Optional<Limits> limits,

            @Doc("When failing instances are taken out of use.") @Single @Wire("PassiveHealthCheck")
            Optional<PassiveHealthCheck> passiveHealthChecks,

            @Doc("How the upstream is reached in other datacenters.") @Single @Wire("MeshGateway")
            Optional<MeshGateway> meshGateways,

            @Doc("Spreads outbound connections evenly over the proxy's threads.")
            @OneOf("exact_balance")
            @Needs("Consul 1.14")
            Optional<String> balanceOutboundConnections) {}

    record Limits(
            @Doc("The most connections.") @Range(min = 0) @Exact(whenDeclared = true)
            Optional<Integer> maxConnections,

            @Doc("The most requests that wait for a connection.") @Range(min = 0) @Exact(whenDeclared = true)
            Optional<Integer> maxPendingRequests,

            @Doc("The most requests in flight.") @Range(min = 0) @Exact(whenDeclared = true)
            Optional<Integer> maxConcurrentRequests) {}

    record PassiveHealthCheck(
            @Doc("The time between sweeps.") @As(GoDuration.class)
            Optional<String> interval,

            @Doc("How many failures in a row eject an instance.") @Range(min = 0)
            Optional<Integer> maxFailures,

            @Doc("The chance, in percent, that such an instance is ejected.")
            @Range(min = 0, max = 100)
            @Needs("Consul 1.13.2")
            @Exact(whenDeclared = true)
            Optional<Integer> enforcingConsecutive5xx,

            @Doc("The largest percentage of instances that may be ejected.")
            @Range(min = 0, max = 100)
            @Needs("Consul 1.15.3")
            @Exact(whenDeclared = true)
            Optional<Integer> maxEjectionPercent,

            @Doc("How long a first ejection lasts.")
            @As(GoDuration.class)
            @Needs("Consul 1.15.3")
            @Exact(whenDeclared = true)
            Optional<String> baseEjectionTime) {}

    record MeshGateway(@Doc(GATEWAY_MODE) Optional<String> mode) {}
}
