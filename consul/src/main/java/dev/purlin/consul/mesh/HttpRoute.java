package dev.purlin.consul.mesh;

import dev.purlin.consul.client.Needs;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.format.GoDuration;
import java.util.List;
import java.util.Optional;

@Doc("Sends the requests of an API gateway's listener to services.")
@ImportId({TypedEntry.IMPORT_ID, TypedEntry.IMPORT_ID_ELSEWHERE})
@Needs("Consul 1.15")
record HttpRoute(
        @Inline TypedEntry.Heading heading,

        @Doc("The API gateways that it attaches to.") List<Gateways.Parent> parents,

        @Doc("The host names that it serves.") List<String> hostnames,

        @Doc("Which requests go where.") List<Rule> rules)
        implements TypedEntry {
    record Rule(
            @Doc("The requests that it takes; any one must hold.")
            List<Match> matches,

            @Doc("What is done to the request.") Optional<Filters> filters,

            @Doc("What is done to the response.") @Needs("Consul 1.17")
            Optional<ResponseFilters> responseFilters,

            @Doc("The services that share them.") List<Service> services) {}

    record Match(
            @Doc("The path; by default any.") @Default("{\"match\": \"prefix\", \"value\": \"/\"}")
            Optional<PathMatch> path,

            @Doc("The method.") @As(AnyCase.class) Optional<String> method,

            @Doc("Conditions on headers.") List<HeaderMatch> headers,

            @Doc("Conditions on query parameters.") List<QueryMatch> query) {}

    record PathMatch(
            @Doc("How it is compared.") @OneOf({"exact", "prefix", "regex"})
            String match,

            @Doc("What with.") String value) {}

    record HeaderMatch(
            @Doc("The header's name.") String name,

            @Doc("How it is compared.") @OneOf({"exact", "prefix", "present", "regex", "suffix"})
            String match,

            @Doc("What with.") Optional<String> value,

            @Doc("Takes the requests that fail the test instead.")
            Optional<Boolean> invert) {}

    record QueryMatch(
            @Doc("The parameter's name.") String name,

            @Doc("How it is compared.") @OneOf({"exact", "present", "regex"})
            String match,

            @Doc("What with.") Optional<String> value) {}

    record Filters(
            @Doc("Changes to its headers.") List<Forwarding.HeaderChanges> headers,

            @Doc("Another path for it.") @Wire("URLRewrite") Optional<Rewrite> urlRewrite,

            @Doc("When it is tried again.") @Needs("Consul 1.17")
            Optional<Retry> retryFilter,

            @Doc("How long it may take.") @Needs("Consul 1.17")
            Optional<Timeouts> timeoutFilter) {}

    record ResponseFilters(@Doc("Changes to its headers.") List<Forwarding.HeaderChanges> headers) {}

    record Rewrite(@Doc("The path.") String path) {}

    record Retry(
            @Doc("How often.") @Range(min = 0) Optional<Integer> numRetries,

            @Doc("Envoy's conditions, such as `5xx`.") List<String> retryOn,

            @Doc("After a connection that failed.") Optional<Boolean> retryOnConnectFailure,

            @Doc("After these statuses.") @Range(min = 100, max = 599)
            List<Integer> retryOnStatusCodes) {}

    record Timeouts(
            @Doc("In all.") @As(GoDuration.class) Optional<String> requestTimeout,

            @Doc("Without any traffic.") @As(GoDuration.class)
            Optional<String> idleTimeout) {}

    record Service(
            @Doc("The service.") String name,

            @Inline Gateways.Elsewhere place,

            @Doc("Limits on its use.") Optional<Gateways.Limits> limits,

            @Doc("TLS for it.") @Wire("TLS") Optional<Gateways.ServiceTls> tls,

            @Doc("Its share, relative to the others.") @Default("1") @Range(min = 1)
            int weight,

            @Doc("What is done to the request.") Optional<Filters> filters,

            @Doc("What is done to the response.") @Needs("Consul 1.17")
            Optional<ResponseFilters> responseFilters) {}
}
