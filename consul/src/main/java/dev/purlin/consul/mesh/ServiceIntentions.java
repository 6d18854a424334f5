package dev.purlin.consul.mesh;

import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Metadata;
import dev.purlin.consul.client.Needs;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Members;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Required;
import dev.purlin.kit.annotation.Single;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Doc("Says which services may reach a service, and with which HTTP requests.")
@ImportId({TypedEntry.IMPORT_ID, TypedEntry.IMPORT_ID_ELSEWHERE})
@Needs("Consul 1.9")
record ServiceIntentions(
        @Inline TypedEntry.Heading heading,

        @Doc("The calling services; at least one. Their order does not count.") @Members
        Set<Source> sources,

        @Doc("The JSON Web Token that requests must carry.") @Single @Wire("JWT") @Needs("Consul 1.16")
        Optional<Jwt> jwts)
        implements TypedEntry, Checked {

    @Override
    public void check(Problems problems) {
        if (sources.isEmpty()) {
            problems.add("sources", "must have at least one element");
        }
        if (heading.name().equals("*")
                && sources.stream().anyMatch(source -> !source.permissions().isEmpty())) {
            problems.add("sources", "cannot have permissions when name is *; use action");
        }
    }

    record Source(
            @Doc("The calling service, or `*` for all.") @Key
            Optional<String> name,

            @Doc("Its namespace; by default the entry's.") @Key @Needs("Consul Enterprise")
            Optional<String> namespace,

            @Doc("Its partition; by default the entry's.") @Key @Needs("Consul Enterprise 1.11")
            Optional<String> partition,

            @Doc("The peer that it calls from.") @Key @Needs("Consul 1.13")
            Optional<String> peer,

            @Doc("The sameness group that it calls from.") @Key @Needs("Consul Enterprise 1.16")
            Optional<String> samenessGroup,

            @Doc("What happens to all its connections.") @OneOf({"allow", "deny"})
            Optional<String> action,

            @Doc("What happens to its HTTP requests; the first that matches decides.")
            List<Permission> permissions,

            @Doc("The source's rank. Consul works it out from the wildcards, whatever is set here.")
            @Computed(optional = true, imported = false)
            @Kept
            @Wire("Precedence")
            Optional<Integer> precedence,

            @Doc("The kind of source.") @OneOf("consul") @Default("consul")
            Optional<String> type,

            @Doc("What the intention is for.") Optional<String> description)
            implements Checked {
        @Override
        public void check(Problems problems) {
            Rules.required(problems, "name", name);
            Metadata.checkDescription(problems, description);
            problems.exactlyOne("action", "permissions");
            problems.atMostOne("partition", "peer", "samenessGroup");
        }
    }

    record Permission(
            @Doc("What happens to a request that matches.") @OneOf({"allow", "deny"})
            String action,

            @Doc("Conditions that must all hold.") @Required @Single @Wire("HTTP")
            Optional<Http> https)
            implements Checked {
        @Override
        public void check(Problems problems) {
            if (https.map(Codec::encode).filter(http -> !http.isEmpty()).isEmpty()) {
                problems.add("https", "must have a condition on the path, a header or the method");
            }
        }
    }

    record Http(
            @Inline HttpMatch request,
            @Doc("Conditions on headers.") @Wire("Header") List<Header> headers) {}

    record Header(
            @Doc("The header's name.") String name, @Inline HttpMatch.HeaderTest test) {}

    record Jwt(
            @Doc("The providers whose tokens are accepted.") List<JwtProvider> providers) {}

    record JwtProvider(
            @Doc("The name of a `jwt-provider` entry.") Optional<String> name,
            @Doc("Claims that the token must make.") List<Claim> verifyClaims) {}

    record Claim(
            @Doc("The keys that lead to the claim.") @Wire("Path")
            List<String> paths,

            @Doc("The value that the claim must be or contain.")
            Optional<String> value) {}
}
