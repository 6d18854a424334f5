package dev.purlin.proxmox.apt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.Cluster;
import dev.purlin.proxmox.ProxmoxFill;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.simulator.Exchange;
import dev.purlin.simulator.Simulator;
import dev.purlin.simulator.apt.AptSources;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Scenario;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StandardRepositoryTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:apt/standard/repository:Repository";
    private static final String LOOKUP = "proxmoxve:apt/standard/getRepository:getRepository";
    private static final String PATH = "/nodes/pve1/apt/repositories";
    private static final String FILE = "/etc/apt/sources.list.d/proxmox.sources";

    /** Only the simulator can take a repository out again. */
    StandardRepositoryTest() {
        super(new Cluster(Simulator.start()));
    }

    @Override
    protected Scenario scenario(String name) {
        removeFile();
        return new Scenario(TOKEN, repository("no-subscription"))
                .storedAs(repository -> {
                    List<ObjectNode> file = cluster.simulator()
                            .inspect(
                                    AptSources.class,
                                    sources -> sources.files("pve1").getOrDefault(FILE, List.of()));
                    assertThat(file).singleElement().asString().contains("pve-no-subscription");
                    assertThat(repository.id()).isEqualTo("apt_standard_repository_pve1_no_subscription");
                    assertThat(repository.output("filePath").text()).isEqualTo(FILE);
                    assertThat(repository.output("status").text()).isEqualTo("1");
                })
                .replacing("{handle: 'test'}")
                .deletedBy(repository -> removeFile())
                .importedBy(repository -> "pve1,no-subscription")
                .outlivesDelete()
                .without(Scenario.Part.UPDATE, "every input replaces")
                .without(Scenario.Part.REMOVAL, "every input is required")
                .without(Scenario.Part.DRIFT, "whether it is enabled is another resource's to say");
    }

    @Test
    void sendsEveryProperty() {
        ProxmoxFill.of(cluster, TOKEN)
                .with("{node: 'pve1', handle: 'test'}")
                .unsent("it is in the path", "node")
                .importedBy(repository -> "pve1,test")
                .verify();
    }

    @Test
    void oneThatIsSwitchedOffIsSwitchedOnRatherThanAdded() {
        api.post(PATH, "{path: '/etc/apt/sources.list.d/pve-enterprise.sources', index: 0, enabled: 0}");

        Managed repository = start().create(TOKEN, repository("enterprise"));

        assertThat(repository.output("status").text()).isEqualTo("1");
        assertThat(cluster.writes()).extracting(Exchange::method).containsExactly("POST");
    }

    @Test
    void anUnknownHandleIsAnsweredWithThoseThatTheNodeKnows() {
        assertThatThrownBy(() -> start().create(TOKEN, repository("ceph-quincy-test")))
                .hasMessageContainingAll("handle must be", "ceph-squid-test");
    }

    @Test
    void theLookupFindsEachInItsOwnFileOnVersion8() {
        try (var old = new Cluster(Simulator.startVersion8())) {
            Plugin plugin = old.plugin();
            plugin.create(TOKEN, repository("test"));
            plugin.create(TOKEN, repository("ceph-reef-enterprise"));

            assertThat(place(plugin, "test")).isEqualTo("1 /etc/apt/sources.list 2");
            assertThat(place(plugin, "ceph-reef-enterprise")).isEqualTo("1 /etc/apt/sources.list.d/ceph.list 1");
            assertThat(place(plugin, "no-subscription")).isEqualTo("0  0");
        }
    }

    private static String place(Plugin plugin, String handle) {
        Value found = plugin.invoke(LOOKUP, repository(handle));
        return Stream.of("status", "filePath", "index")
                .map(name -> found.get(name).text())
                .collect(Collectors.joining(" "));
    }

    private static String repository(String handle) {
        return "{node: 'pve1', handle: '" + handle + "'}";
    }

    private void removeFile() {
        cluster.simulator()
                .edit(AptSources.class, sources -> sources.files("pve1").remove(FILE));
    }
}
