package dev.purlin.consul.cluster;

import dev.purlin.consul.client.Metadata;
import dev.purlin.consul.client.Needs;
import dev.purlin.consul.client.Scope;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.format.GoDuration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

@Doc("A stored service query, with failover, that DNS and HTTP clients run by its name.")
@ImportId("<id>")
public record PreparedQuery(
        @Doc("The name that the query is run by; for a template, the prefix that it matches.") @AutoName @Key
        String name,

        @Doc("The service to look up.") @Wire("Service.Service")
        String service,

        @Doc("Tags that instances must have, or with a leading `!` must lack.") @Wire("Service.Tags")
        Set<String> tags,

        @Doc("Sorts by round-trip time from this node, from `_agent` or from `_ip`.") @Wire("Service.Near")
        Optional<String> near,

        @Doc("Whether instances with a warning are left out too.") @Wire("Service.OnlyPassing")
        Optional<Boolean> onlyPassing,

        @Doc("Whether only instances in the service mesh are returned.") @Wire("Service.Connect")
        Optional<Boolean> connect,

        @Doc("Checks whose state does not count.") @Wire("Service.IgnoreCheckIDs")
        List<String> ignoreCheckIds,

        @Doc("Metadata that the nodes must have.") @Wire("Service.NodeMeta")
        Map<String, String> nodeMeta,

        @Doc("Metadata that the instances must have.") @Wire("Service.ServiceMeta")
        Map<String, String> serviceMeta,

        @Doc("Where to look when this datacenter has no healthy instance.") @Wire("Service.Failover")
        Optional<Failover> failover,

        @Doc("How DNS answers are given.") @Wire("DNS") Optional<Dns> dns,

        @Doc("Makes the query a template that answers for many names.")
        Optional<Template> template,

        @Doc("A session whose end removes the query.") Optional<String> session,

        @Doc("The ACL token that the query runs with, instead of its caller's.") @Secret @Wire("Token")
        Optional<String> storedToken,

        @Doc(Scope.DATACENTER) @Kept @Replaces Optional<String> datacenter,

        @Doc(Scope.TOKEN) @Obsolete(Scope.TOKEN_IS_OBSOLETE) @Secret @Kept
        Optional<String> token)
        implements Checked {
    @Override
    public void check(Problems problems) {
        Metadata.check(problems, "nodeMeta", nodeMeta);
    }

    /** The places to fall back on. */
    public record Failover(
            @Doc("How many of the nearest datacenters to try first.") @Range(min = 0)
            Optional<Integer> nearestN,

            @Doc("Datacenters to try, in order.") List<String> datacenters,

            @Doc("Datacenters and peers to try, in order; instead of the other two properties.") @Needs("Consul 1.13")
            List<Destination> targets)
            implements Checked {
        @Override
        public void check(Problems problems) {
            if (!targets.isEmpty() && (nearestN.orElse(0) > 0 || !datacenters.isEmpty())) {
                problems.add(
                        "targets",
                        "cannot be combined with nearestN or datacenters; list the datacenters as targets",
                        "nearestN",
                        "datacenters");
            }
        }
    }

    /** One place to fall back on. */
    public record Destination(
            @Doc("A federated datacenter.") Optional<String> datacenter,
            @Doc("A cluster peer.") Optional<String> peer) {}

    /** The settings of DNS answers. */
    public record Dns(
            @Doc("How long answers may be cached.") @As(GoDuration.class) @Wire("TTL")
            Optional<String> ttl) {}

    /** How a template matches names. */
    public record Template(
            @Doc("How names are matched; Consul knows only `name_prefix_match`.")
            String type,

            @Doc("A regular expression whose groups the other properties can use as `${match(N)}`.")
            String regexp,

            @Doc("Whether tags that come out empty are dropped.")
            Optional<Boolean> removeEmptyTags) {}
}
