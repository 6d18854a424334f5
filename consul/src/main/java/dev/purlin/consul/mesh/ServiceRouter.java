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
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.format.GoDuration;
import java.util.List;
import java.util.Optional;

@Doc("Sends the HTTP requests for a service to different destinations by path, header, query or method.")
@ImportId({TypedEntry.IMPORT_ID, TypedEntry.IMPORT_ID_ELSEWHERE})
record ServiceRouter(
        @Inline TypedEntry.Heading heading,

        @Doc("The routes. The first that matches is taken; if none does, the service itself.")
        List<Route> routes)
        implements TypedEntry {

    record Route(
            @Doc("The requests that take this route; all if unset.")
            Optional<Match> match,

            @Doc("Where they go.") Optional<Destination> destination)
            implements Checked {
        @Override
        public void check(Problems problems) {
            boolean hasPrefix = match.flatMap(Match::http)
                    .map(Http::request)
                    .filter(request -> Rules.isSet(request.pathExact()) || Rules.isSet(request.pathPrefix()))
                    .isPresent();
            if (!hasPrefix && Rules.isSet(destination.flatMap(Destination::prefixRewrite))) {
                problems.add("destination.prefixRewrite", "needs a pathPrefix or pathExact in match.http", "match");
            }
        }
    }

    record Match(
            @Doc("Conditions that must all hold.") @Wire("HTTP")
            Optional<Http> http) {}

    record Http(
            @Inline HttpMatch request,
            @Doc("Conditions on headers.") @Wire("Header") List<Header> headers,

            @Doc("Conditions on query parameters.") @Wire("QueryParam")
            List<QueryParam> queryParams) {}

    record Header(
            @Doc("The header's name.") Optional<String> name,
            @Inline HttpMatch.HeaderTest test) implements Checked {
        @Override
        public void check(Problems problems) {
            Rules.required(problems, "name", name);
        }
    }

    record QueryParam(
            @Doc("The parameter's name.") Optional<String> name,

            @Doc("The parameter must be there, with any value.")
            Optional<Boolean> present,

            @Doc("The value must be this.") Optional<String> exact,

            @Doc("The value must match this regular expression.")
            Optional<String> regex)
            implements Checked {
        @Override
        public void check(Problems problems) {
            Rules.required(problems, "name", name);
            problems.exactlyOne("exact", "regex", "present");
        }
    }

    record Destination(
            @Doc("The service; by default the entry's own.") Optional<String> service,
            @Inline Forwarding forwarding,

            @Doc("Replaces the part of the path that matched.")
            Optional<String> prefixRewrite,

            @Doc("How long a request may take, retries included.") @As(GoDuration.class) @Default("0s")
            Optional<String> requestTimeout,

            @Doc("How long a request may be idle.") @As(GoDuration.class) @Default("0s") @Needs("Consul 1.14.2")
            Optional<String> idleTimeout,

            @Doc("How often a request is retried.") @Range(min = 0)
            Optional<Integer> numRetries,

            @Doc("Retries when no connection can be made.") Optional<Boolean> retryOnConnectFailure,

            @Doc("Envoy's conditions for a retry, such as `5xx` or `reset`.") @Wire("RetryOn") @Needs("Consul 1.14")
            List<String> retryOns,

            @Doc("The response statuses that cause a retry.") @Range(min = 0)
            List<Integer> retryOnStatusCodes) {}
}
