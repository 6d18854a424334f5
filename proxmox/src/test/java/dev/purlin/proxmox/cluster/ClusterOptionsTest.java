package dev.purlin.proxmox.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.ProxmoxFill;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.proxmox.SentStrings;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class ClusterOptionsTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:cluster/options:Options";
    private static final String PATH = "/cluster/options";

    @Override
    protected Scenario scenario(String name) {
        return new Scenario(TOKEN, """
                        {keyboard: 'de', console: 'applet', description: '%s', macPrefix: 'bc:24:11',
                         bandwidthLimitClone: 0, migrationType: 'insecure', nextId: {lower: 200}}""".formatted(name))
                .storedAs(options -> {
                    api.assertHolds(
                            PATH,
                            "{keyboard: 'de', console: 'html5', bwlimit: 'clone=0', description: '" + name + "\\n'}");
                    assertThat(api.get(PATH).at("/next-id/lower").asInt()).isEqualTo(200);
                    assertThat(options.id()).isEqualTo("cluster");
                })
                .updating("{keyboard: 'fr', nextId: {upper: 5000}, crsHaRebalanceOnStart: true}")
                .removing("bandwidthLimitClone", "nextId", "description")
                .drifting(options -> api.put(PATH, "{keyboard: 'fi', delete: 'next-id'}"))
                .outlivesDelete()
                .without(Scenario.Part.REPLACEMENT, "a cluster has one set of options")
                .without(Scenario.Part.OUTSIDE_DELETION, "a cluster always has options");
    }

    @Test
    void sendsEveryProperty() {
        ProxmoxFill.of(cluster, TOKEN)
                .onWire(options -> SentStrings.split(
                        cluster.lastWrite(), "ha", "migration", "next-id", "notify", "bwlimit", "crs"))
                .with("""
                        {keyboard: 'de', language: 'fr', console: 'vv', emailFrom: 'pve@example.com', macPrefix: '02:00:0{n}',
                         httpProxy: 'http://localhost:312{n}', migrationCidr: '10.{n}.0.0/24', 'nextId.upper': 5000}""")
                .named("""
                        {emailFrom: 'email_from', httpProxy: 'http_proxy', macPrefix: 'mac_prefix', maxWorkers: 'max_workers',
                         haShutdownPolicy: 'ha.shutdown_policy', migrationType: 'migration.type',
                         migrationCidr: 'migration.network', 'notify.haFencingMode': 'fencing',
                         'notify.haFencingTarget': 'target-fencing', 'notify.replicationTarget': 'target-replication',
                         'notify.packageUpdatesTarget': 'target-package-updates', bandwidthLimitDefault: 'bwlimit.default',
                         bandwidthLimitClone: 'bwlimit.clone', bandwidthLimitMigration: 'bwlimit.migration',
                         bandwidthLimitMove: 'bwlimit.move', bandwidthLimitRestore: 'bwlimit.restore', crsHa: 'crs.ha',
                         crsHaRebalanceOnStart: 'crs.ha-rebalance-on-start', crsHaAutoRebalance: 'crs.ha-auto-rebalance',
                         crsHaAutoRebalanceThreshold: 'crs.ha-auto-rebalance-threshold',
                         crsHaAutoRebalanceHoldDuration: 'crs.ha-auto-rebalance-hold-duration',
                         crsHaAutoRebalanceMargin: 'crs.ha-auto-rebalance-margin',
                         crsHaAutoRebalanceMethod: 'crs.ha-auto-rebalance-method'}""")
                .staying("the existing provider keeps them too", "macPrefix", "crsHa")
                .verify();
    }

    @Test
    void whatOthersSetIsNoDriftAndOutlivesTheResource() {
        api.put(PATH, "{bwlimit: 'restore=9', mac_prefix: '02:00', language: 'fr', keyboard: 'en-us'}");
        Plugin plugin = start();
        String inputs = "{language: 'en', bandwidthLimitClone: 5}";
        Managed options = plugin.create(TOKEN, inputs);
        assertThat(plugin.warnings()).singleElement().asString().endsWith("present language");
        api.put(PATH, "{max_workers: 2}");

        options.refresh();
        assertThat(options.preview(inputs).changes()).isEmpty();
        api.assertHolds(PATH, "{bwlimit: 'restore=9,clone=5'}");
        options.destroy();

        api.assertHolds(
                PATH, "{bwlimit: 'restore=9', language: '', keyboard: 'en-us', mac_prefix: '02:00', max_workers: 2}");
    }

    @Test
    void anOptionTakenOutOfTheProgramIsUnset() {
        Managed options =
                start().create(TOKEN, "{language: 'en', crsHaRebalanceOnStart: true, notify: {replication: 'never'}}");

        options.up("{maxWorkers: 3}");

        assertThat(cluster.lastWrite().parameter("delete").split(",", -1))
                .containsExactlyInAnyOrder("language", "crs", "notify");
        options.destroy();
        assertThat(cluster.lastWrite().parameter("delete")).isEqualTo("max_workers");
    }

    @Test
    void keysThatProxmoxDemandsBesideOthersAreAdded() {
        String inputs = "{migrationCidr: '10.0.0.0/24', crsHaAutoRebalanceMargin: 5}";

        Managed options = start().create(TOKEN, inputs);

        assertThat(api.get(PATH).at("/migration/type").asText()).isEqualTo("secure");
        assertThat(api.get(PATH).at("/crs/ha-auto-rebalance").asText()).isEqualTo("0");
        options.refresh();
        assertThat(options.preview(inputs).changes()).isEmpty();
    }

    @Test
    void aProxysPasswordIsSecret() {
        Managed options = start().create(TOKEN, "{httpProxy: 'http://me:hush@localhost:3128'}");

        assertThat(options.output("httpProxy")).isInstanceOf(Value.Hidden.class);
    }

    @Test
    void optionsThatAreHiddenAreNotTakenForUnset() {
        Managed options = start().create(TOKEN, "{language: 'en'}");

        assertThatThrownBy(() -> options.in(cluster.pluginAllowed("Sys.Modify")).refresh())
                .hasMessageContaining("grant Sys.Audit");
    }
}
