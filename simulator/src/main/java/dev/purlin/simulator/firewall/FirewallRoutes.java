package dev.purlin.simulator.firewall;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Digest;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.guest.Ties;
import java.util.List;

/** The firewall of the cluster, its nodes and its guests. */
public final class FirewallRoutes {
    private static final Schema CLUSTER_OPTIONS = Notation.schema("""
            enable:int(0..) ebtables:bool policy_in:policy policy_out:policy policy_forward:ACCEPT|DROP
            log_ratelimit:{enable!*:bool burst:int(0..) rate:~[1-9][0-9]*/(second|minute|hour|day)~}
            """);
    private static final Schema NODE_OPTIONS = Notation.schema("""
            enable:bool nosmurfs:bool tcpflags:bool ndp:bool nftables:bool log_nf_conntrack:bool
            log_level_in:level log_level_out:level log_level_forward:level tcp_flags_log_level:level smurf_log_level:level
            nf_conntrack_max:int(32768..) nf_conntrack_tcp_timeout_established:int(7875..)
            nf_conntrack_tcp_timeout_syn_recv:int(30..60) nf_conntrack_allow_invalid:bool nf_conntrack_helpers
            protection_synflood:bool protection_synflood_rate:int protection_synflood_burst:int
            """);
    private static final Schema GUEST_OPTIONS = Notation.schema("""
            enable:bool macfilter:bool dhcp:bool ndp:bool radv:bool ipfilter:bool
            policy_in:policy policy_out:policy log_level_in:level log_level_out:level
            """);

    private FirewallRoutes() {}

    public static void register(Routes routes, Cluster cluster) {
        for (Scope scope : Scope.values()) {
            options(
                    routes,
                    scope,
                    scope.isGuest() ? GUEST_OPTIONS : scope == Scope.NODE ? NODE_OPTIONS : CLUSTER_OPTIONS);
            new RuleRoutes(scope, false).register(routes);
            if (scope != Scope.NODE) {
                new AliasRoutes(scope).register(routes);
                new IpsetRoutes(scope).register(routes);
                SectionLists.IPSETS.register(routes, scope);
            }
        }
        cluster.part(Ties.class).copiesFirewalls(cluster.part(Rulesets.class)::saved);
        SectionLists.GROUPS.register(routes, Scope.CLUSTER);
        new RuleRoutes(Scope.CLUSTER, true).register(routes);
    }

    private static void options(Routes routes, Scope scope, Schema known) {
        scope.read(routes, "/options")
                .returns(call ->
                        Ruleset.withDigest(List.of(scope.file(call).options)).get(0));
        scope.write(routes, "PUT", "/options", known.and("delete:pve-configid-list" + Notation.DIGEST), call -> {
            ObjectNode options = scope.file(call).options;
            call.checkDigest(Digest.of(List.of(options)));
            call.list("delete").stream()
                    .filter(key -> !known.has(key))
                    .findFirst()
                    .ifPresent(key -> {
                        throw ApiError.parameter("delete", "no such option '" + key + "'");
                    });
            options.remove(call.list("delete"));
            options.setAll(call.options());
        });
    }
}
