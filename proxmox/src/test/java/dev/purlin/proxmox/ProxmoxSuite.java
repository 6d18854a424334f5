package dev.purlin.proxmox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.Need;
import dev.purlin.proxmox.client.RootLogin;
import dev.purlin.proxmox.host.Visit;
import dev.purlin.simulator.Exchange;
import dev.purlin.simulator.Fault;
import dev.purlin.simulator.Faults;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Tasks;
import dev.purlin.testkit.FaultPlan;
import dev.purlin.testkit.LifecycleSuite;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The lifecycle suite on a Proxmox VE. Its steps share one cluster, and each other test has its own. */
public abstract class ProxmoxSuite extends LifecycleSuite {
    private static final Set<String> WITHOUT_IDENTITY = Set.of("""
            acme/certificate acme/dns/plugin backup/job cluster/firewall/security/groupLegacy cluster/options
            download/file firewall/aliasLegacy firewall/ipsetLegacy firewall/rulesLegacy hardware/mapping/dir
            hardware/mapping/pci hardware/mapping/usb index/acl index/fileLegacy index/groupLegacy index/hagroup
            index/haresource index/harule index/poolLegacy index/replication index/roleLegacy index/userLegacy
            metrics/server network/linux/bond network/linux/bridge network/linux/vlan node/config node/disk/zfs
            node/firewall oci/image pool/membership realm/ldap realm/openid sdn/controller/evpn
            sdn/fabric/node/openfabric sdn/fabric/node/ospf sdn/fabric/openfabric sdn/fabric/ospf sdn/subnet sdn/vnet
            sdn/zone/evpn sdn/zone/qinq sdn/zone/simple sdn/zone/vlan sdn/zone/vxlan storage/cifs storage/directory
            storage/lvm storage/lvmthin storage/nfs storage/pbs storage/zfspool user/token index/volume""".split("\\s"));

    @RegisterExtension
    protected final Cluster cluster;

    protected final Outsider api;

    protected ProxmoxSuite() {
        this(Cluster.start());
    }

    protected ProxmoxSuite(Cluster cluster) {
        this.cluster = cluster;
        this.api = cluster.api;
    }

    @Override
    protected Plugin start() {
        cluster.visit().ifPresent(Visit::settle);
        Plugin plugin = cluster.plugin(settings());
        if (!cluster.isHost()) {
            plugin.clock.hurry();
        }
        return plugin;
    }

    @Override
    protected Optional<Plugin> startAllowed(List<Need> needs) {
        return needs.stream().anyMatch(RootLogin.class::isInstance)
                ? Optional.empty()
                : Optional.of(cluster.pluginGranted(Cluster.least(needs), settings()));
    }

    /** The provider's settings in each run. */
    protected String settings() {
        return "{}";
    }

    @Override
    protected Plugin start(FaultPlan plan) {
        Faults faults = cluster.faults();
        faults.beforeRequest(method -> plan.next(!method.equals("GET")).ifPresent(kind -> {
            Fault fault = faults.on(method, ".*");
            switch (kind) {
                case TOO_MANY_REQUESTS -> fault.reply(429, "Too Many Requests");
                case UNAVAILABLE -> fault.reply(503, "Service Unavailable");
                case NO_LEADER -> fault.reply(500, "cluster not ready - no quorum?");
                case RESET -> fault.drop();
                case LOST_REPLY -> fault.afterHandler().drop();
                case LATE_REFUSAL ->
                    fault.afterHandler().run(() -> {
                        cluster.simulator()
                                .edit(
                                        Tasks.class,
                                        tasks -> tasks.all().forEach(task -> tasks.await(task, Duration.ofSeconds(5))));
                        throw new ApiError(500, FaultPlan.REFUSAL);
                    });
                case CUT_REPLY -> fault.afterHandler().cut();
                case STALL -> fault.afterHandler().stall(FaultPlan.PATIENCE.multipliedBy(2));
            }
        }));
        plan.variables().forEach(cluster::with);
        Plugin plugin = cluster.plugin(settings());
        cluster.with("PURLIN_REQUEST_TIMEOUT", "").with("PURLIN_RETRY_TIMEOUT", cluster.retryTimeout());
        return plugin;
    }

    /** Proxmox changes only what a write names, so a write must not name the field. */
    @Override
    protected void withUnknownField(Runnable update) {
        int before = cluster.exchanges().size();
        cluster.allowInvalidValues(() -> {
            cluster.faults().on("GET", ".*").always().addField("laterField", "1");
            update.run();
            cluster.faults().clear();
        });
        List<Exchange> sent = cluster.exchanges().stream().skip(before).toList();
        assertThat(sent).anyMatch(read -> read.reply().findValue("laterField") != null);
        assertThat(sent)
                .filteredOn(Exchange::isWrite)
                .isNotEmpty()
                .noneMatch(write -> write.parameters().toString().contains("laterField"));
    }

    /** Of most objects Proxmox keeps nothing that tells one from a later one of its name. */
    @Override
    protected Set<Scenario.Part> lacks(String token) {
        return WITHOUT_IDENTITY.contains(token.split(":", -1)[1]) ? Set.of(Scenario.Part.STRANGER) : Set.of();
    }

    @Override
    protected void about(String token) {
        cluster.visit().ifPresent(visit -> visit.about(token));
    }

    @Override
    protected void withOddText(Runnable requests) {
        cluster.allowInvalidValues(requests);
    }

    @Override
    protected long writes() {
        return cluster.writes().size();
    }
}
