package dev.purlin.proxmox.sdn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Scenario;
import dev.purlin.testkit.Step;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApplierTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:sdn/applier:Applier";
    private static final String ZONES = "/cluster/sdn/zones";
    private static final String IFRELOAD = "command 'ifreload -a' failed: exit code 1";

    @Override
    protected Scenario scenario(String name) {
        api.post(ZONES, "{zone: '%s', type: 'simple'}".formatted(name));
        return new Scenario(TOKEN, "{onCreate: true, onDestroy: true}")
                .storedAs(applier -> assertThat(running()).contains(name))
                .replacing("{onDestroy: false}")
                .outlivesDelete()
                .without(Scenario.Part.UPDATE, "every change replaces it")
                .without(Scenario.Part.REMOVAL, "every change replaces it")
                .without(Scenario.Part.DRIFT, "the cluster holds nothing of it")
                .without(Scenario.Part.OUTSIDE_DELETION, "the cluster holds nothing of it");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void appliesOnlyWhenAsked(boolean onCreate) {
        api.post(ZONES, "{zone: 'first', type: 'simple'}");
        Plugin plugin = start();
        Managed applier = plugin.create(TOKEN, "{onCreate: %s, onDestroy: %s}".formatted(onCreate, !onCreate));
        assertThat(running().contains("first")).isEqualTo(onCreate);

        api.post(ZONES, "{zone: 'second', type: 'simple'}");
        applier.destroy();
        assertThat(running().contains("second")).isEqualTo(!onCreate);
        assertThat(plugin.warnings()).isEmpty();
    }

    @Test
    void failsIfOneNodeFailsAndAppliesAgainInTheNextRun() {
        cluster.faults().beforeTask("srvreload", task -> {});
        cluster.faults().failTask("srvreload", "unable to write the dnsmasq configuration");
        Managed applier = start().resource(TOKEN);

        assertThatThrownBy(() -> applier.up("{}")).hasMessageContainingAll("not in force on pve2;", "dnsmasq");

        assertThat(applier.exists()).isFalse();
        assertThat(applier.up("{}").op()).isEqualTo(Step.Op.CREATE);
    }

    @Test
    void asksAgainIfTheTaskDidNotStart() {
        api.post(ZONES, "{zone: 'lab', type: 'simple'}");
        cluster.faults().on("PUT", "/cluster/sdn").reply(500, "got no worker upid - start worker failed");

        start().create(TOKEN, "{}");

        assertThat(running()).contains("lab");
    }

    @Test
    void failsIfANodeIsDown() {
        cluster.faults().nodeDown("pve3");

        assertThatThrownBy(() -> start().create(TOKEN, "{}")).hasMessageContaining("not in force on pve3;");
    }

    @Test
    void goesByTheLogWhenItMayNotSeeTheTasksOfNodes() {
        Plugin plugin = cluster.pluginAllowed("SDN.Allocate");
        cluster.faults().failTask("srvreload", IFRELOAD);

        assertThatThrownBy(() -> plugin.create(TOKEN, "{}")).hasMessageContaining("pve1: " + IFRELOAD);

        plugin.create(TOKEN, "{}");
        assertThat(plugin.warnings()).singleElement().asString().contains("could not confirm", "Sys.Audit");
    }

    @Test
    void showsTheWarningsOfNodes() {
        cluster.faults().warnInTask("srvreload", "can't find bridge vmbr7");
        Plugin plugin = start();

        plugin.create(TOKEN, "{}");

        assertThat(plugin.warnings()).singleElement().asString().contains("pve1", "vmbr7");
    }

    private List<String> running() {
        return api.call("GET", ZONES, "{running: 1}").findValuesAsText("zone");
    }
}
