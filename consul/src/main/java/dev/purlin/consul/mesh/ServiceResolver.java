package dev.purlin.consul.mesh;

import dev.purlin.consul.client.Needs;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Single;
import dev.purlin.kit.format.GoDuration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Doc("Says which instances answer for a service: subsets, a redirect, failover and load balancing.")
@ImportId({TypedEntry.IMPORT_ID, TypedEntry.IMPORT_ID_ELSEWHERE})
record ServiceResolver(
        @Inline TypedEntry.Heading heading,

        @Doc("How long connecting to an instance may take.") @As(GoDuration.class)
        Optional<String> connectTimeout,

        @Doc("How long an HTTP request may take.") @As(GoDuration.class) @Needs("Consul 1.15.1")
        Optional<String> requestTimeout,

        @Doc("Named groups of the service's instances.") @Wire(keyedBy = "name")
        Set<Subset> subsets,

        @Doc("The subset for callers that name none.") Optional<String> defaultSubset,

        @Doc("Another service that answers instead.") @Single @Wire("Redirect")
        Optional<Redirect> redirects,

        @Doc("Where traffic goes when a subset has no healthy instance.")
        @Wire(value = "Failover", keyedBy = "subsetName")
        Set<Failover> failovers,

        @Doc("How callers choose an instance.") @Single @Wire("LoadBalancer") @Needs("Consul 1.9")
        Optional<LoadBalancer> loadBalancers)
        implements TypedEntry, Checked {

    @Override
    public void check(Problems problems) {
        problems.atMostOne("redirects", "failovers");
        List<String> names = subsets.stream().map(Subset::name).toList();
        if (Rules.isSet(defaultSubset) && !names.contains(defaultSubset.orElseThrow())) {
            problems.add("defaultSubset", "must be the name of one of subsets", "subsets");
        }
        if (failovers.stream().map(Failover::subsetName).anyMatch(name -> !name.equals("*") && !names.contains(name))) {
            problems.add("failovers", "must each have a subsetName that is * or the name of one of subsets", "subsets");
        }
    }

    record Subset(
            @Doc("The subset's name.") @Key String name,

            @Doc("A filter expression that selects the instances; all if empty.")
            String filter,

            @Doc("Counts instances with a warning as unhealthy.")
            boolean onlyPassing) {}

    /** The service that a redirect or a failover leads to. */
    record Elsewhere(
            @Doc("The service; by default the entry's own.") Optional<String> service,
            @Doc("The subset of that service.") Optional<String> serviceSubset,
            @Doc("Its namespace (Enterprise).") Optional<String> namespace) {}

    record Destination(
            @Inline Elsewhere service,

            @Doc("Its partition.") @Needs("Consul Enterprise 1.11")
            Optional<String> partition,

            @Doc("Its datacenter.") Optional<String> datacenter,

            @Doc("The peer that has it.") @Needs("Consul 1.14")
            Optional<String> peer)
            implements Checked {
        @Override
        public void check(Problems problems) {
            Rules.excludes(problems, "peer", "serviceSubset", "partition", "datacenter");
        }
    }

    record Redirect(
            @Inline Destination destination,

            @Doc("The sameness group that has it.") @Needs("Consul Enterprise 1.16")
            Optional<String> samenessGroup)
            implements Checked {
        @Override
        public void check(Problems problems) {
            Rules.excludes(problems, "samenessGroup", "serviceSubset", "partition", "datacenter");
        }
    }

    record Failover(
            @Doc("The subset that this is for, or `*` for all the others.") @Key
            String subsetName,

            @Inline Elsewhere service,
            @Doc("The datacenters to try, in order.") List<String> datacenters,

            @Doc("The places to try, in order.") @Needs("Consul 1.14")
            List<Destination> targets,

            @Doc("The sameness group whose members are tried.") @Needs("Consul Enterprise 1.16")
            Optional<String> samenessGroup)
            implements Checked {
        @Override
        public void check(Problems problems) {
            Rules.excludes(problems, "targets", "service", "serviceSubset", "datacenters", "samenessGroup");
            Rules.excludes(problems, "samenessGroup", "serviceSubset", "datacenters");
        }
    }
}
