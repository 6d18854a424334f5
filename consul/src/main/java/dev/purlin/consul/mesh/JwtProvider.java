package dev.purlin.consul.mesh;

import dev.purlin.consul.client.Base64Text;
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
import dev.purlin.kit.format.GoDuration;
import java.util.List;
import java.util.Optional;

@Doc("An issuer of JSON Web Tokens that intentions can ask for.")
@ImportId({TypedEntry.IMPORT_ID, TypedEntry.IMPORT_ID_ELSEWHERE})
@Needs("Consul 1.16")
record JwtProvider(
        @Inline TypedEntry.Heading heading,

        @Doc("The keys that sign its tokens.") @Wire("JSONWebKeySet")
        KeySet jsonWebKeySet,

        @Doc("What the claim `iss` must be.") Optional<String> issuer,

        @Doc("What the claim `aud` must have one of.") List<String> audiences,

        @Doc("Where a request carries the token.") List<Location> locations,

        @Doc("How the service is told of it.") Optional<Forwarded> forwarding,

        @Doc("How far clocks may differ.") @Default("30") @Range(min = 1)
        int clockSkewSeconds,

        @Doc("The cache of verified tokens.") Optional<Cache> cacheConfig)
        implements TypedEntry {
    record KeySet(
            @Doc("Keys that are at hand.") Optional<Local> local,

            @Doc("Keys that each proxy fetches.") Optional<Remote> remote)
            implements Checked {
        @Override
        public void check(Problems problems) {
            problems.exactlyOne("local", "remote");
        }
    }

    record Local(
            @Doc("The key set, in base64.") @As(Base64Text.class) @Wire("JWKS")
            Optional<String> jwks,

            @Doc("A file with it, on every proxy.") Optional<String> filename)
            implements Checked {
        @Override
        public void check(Problems problems) {
            problems.exactlyOne("jwks", "filename");
        }
    }

    record Remote(
            @Doc("The URL of the key set.") @Wire("URI") String uri,

            @Doc("Milliseconds that fetching it may take.") @Range(min = 0)
            Optional<Integer> requestTimeoutMs,

            @Doc("How long it is kept.") @As(GoDuration.class)
            Optional<String> cacheDuration,

            @Doc("Fetches it only when a request needs it.") Optional<Boolean> fetchAsynchronously,

            @Doc("Names the URL's host in the TLS handshake.") @Wire("UseSNI")
            Optional<Boolean> useSni,

            @Doc("When fetching is tried again.") Optional<Retries> retryPolicy,

            @Doc("How its server is reached.") @Wire("JWKSCluster")
            Optional<Server> jwksCluster) {}

    record Retries(
            @Doc("How often.") @Range(min = 0) Optional<Integer> numRetries,

            @Doc("The pauses in between.") Optional<BackOff> retryPolicyBackOff) {}

    record BackOff(
            @Doc("The first.") @As(GoDuration.class) Optional<String> baseInterval,

            @Doc("The longest.") @As(GoDuration.class) Optional<String> maxInterval) {}

    record Server(
            @Doc("How Envoy finds it.") @OneOf({"STRICT_DNS", "STATIC", "LOGICAL_DNS", "EDS", "ORIGINAL_DST"})
            Optional<String> discoveryType,

            @Doc("How long connecting may take.") @As(GoDuration.class)
            Optional<String> connectTimeout,

            @Doc("How its certificate is verified.") @Wire("TLSCertificates")
            Optional<Trust> tlsCertificates) {}

    record Trust(
            @Doc("By one of Envoy's certificate providers.") Optional<Instance> caCertificateProviderInstance,

            @Doc("By this authority.") @Wire("TrustedCA") Optional<Authority> trustedCa)
            implements Checked {
        @Override
        public void check(Problems problems) {
            problems.exactlyOne("caCertificateProviderInstance", "trustedCa");
        }
    }

    record Instance(
            @Doc("The provider.") Optional<String> instanceName,

            @Doc("The certificate's name there.") Optional<String> certificateName) {}

    record Authority(
            @Doc("A file with its certificate.") Optional<String> filename,

            @Doc("A variable with it.") Optional<String> environmentVariable,

            @Doc("It, in PEM.") Optional<String> inlineString)
            implements Checked {
        @Override
        public void check(Problems problems) {
            problems.exactlyOne("filename", "environmentVariable", "inlineString");
        }
    }

    record Location(
            @Doc("In a header.") Optional<InHeader> header,

            @Doc("In a query parameter.") Optional<Part> queryParam,

            @Doc("In a cookie.") Optional<Part> cookie)
            implements Checked {
        @Override
        public void check(Problems problems) {
            problems.exactlyOne("header", "queryParam", "cookie");
        }
    }

    record InHeader(
            @Doc("Its name.") String name,

            @Doc("What comes before the token.") Optional<String> valuePrefix,

            @Doc("Passes the header on.") Optional<Boolean> forward) {}

    record Part(@Doc("Its name.") String name) {}

    record Forwarded(
            @Doc("The header that gets its payload.") String headerName,

            @Doc("Pads that base64.") Optional<Boolean> padForwardPayloadHeader) {}

    record Cache(@Doc("How many it holds.") @Range(min = 0) Optional<Integer> size) {}
}
