package dev.purlin.consul.mesh;

import dev.purlin.consul.client.Wire;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Single;
import dev.purlin.kit.format.GoDuration;
import java.util.List;
import java.util.Optional;

/** How the callers of a service choose among its instances. */
record LoadBalancer(
        @Doc("The algorithm.") @OneOf({"random", "round_robin", "least_request", "ring_hash", "maglev"})
        Optional<String> policy,

        @Doc("Settings for `least_request`.") @Single @Wire("LeastRequestConfig")
        Optional<LeastRequest> leastRequestConfigs,

        @Doc("Settings for `ring_hash`.") @Single @Wire("RingHashConfig")
        Optional<RingHash> ringHashConfigs,

        @Doc("What `ring_hash` and `maglev` hash, in order.")
        List<HashPolicy> hashPolicies)
        implements Checked {

    @Override
    public void check(Problems problems) {
        onlyFor(problems, "leastRequestConfigs", leastRequestConfigs.isPresent(), "least_request");
        onlyFor(problems, "ringHashConfigs", ringHashConfigs.isPresent(), "ring_hash");
        onlyFor(problems, "hashPolicies", !hashPolicies.isEmpty(), "ring_hash", "maglev");
    }

    private void onlyFor(Problems problems, String property, boolean set, String... policies) {
        if (set && !List.of(policies).contains(policy.orElse(""))) {
            problems.add(property, "needs policy to be " + String.join(" or ", policies), "policy");
        }
    }

    record LeastRequest(
            @Doc("How many random instances are compared.") @Range(min = 0)
            Optional<Integer> choiceCount) {}

    record RingHash(
            @Doc("The fewest entries in the ring.") @Range(min = 0)
            Optional<Integer> minimumRingSize,

            @Doc("The most entries in the ring.") @Range(min = 0)
            Optional<Integer> maximumRingSize) {}

    record HashPolicy(
            @Doc("The part of the request to hash.") @OneOf({"cookie", "header", "query_parameter"})
            Optional<String> field,

            @Doc("The name of that cookie, header or parameter.")
            Optional<String> fieldValue,

            @Doc("The cookie to set if the request has none.") @Single @Wire("CookieConfig")
            Optional<Cookie> cookieConfigs,

            @Doc("Hashes the caller's address instead of a field.") @Wire("SourceIP")
            Optional<Boolean> sourceIp,

            @Doc("Skips the later policies if this one gives a hash.")
            Optional<Boolean> terminal)
            implements Checked {
        @Override
        public void check(Problems problems) {
            problems.atMostOne("field", "sourceIp");
            if (Rules.isSet(field) != Rules.isSet(fieldValue)) {
                problems.add("fieldValue", "and field must be set together", "field");
            }
            if (cookieConfigs.isPresent() && !field.orElse("").equals("cookie")) {
                problems.add("cookieConfigs", "needs field to be cookie", "field");
            }
        }
    }

    record Cookie(
            @Doc("Makes it a session cookie, which has no lifetime.")
            Optional<Boolean> session,

            @Doc("The cookie's lifetime.") @As(GoDuration.class) @Wire("TTL")
            Optional<String> ttl,

            @Doc("The cookie's path.") Optional<String> path)
            implements Checked {
        @Override
        public void check(Problems problems) {
            if (Rules.isSet(ttl) && !GoDuration.parse(ttl.orElseThrow()).isZero()) {
                problems.atMostOne("session", "ttl");
            }
        }
    }
}
