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
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class RepositoryTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:apt/repository:Repository";
    private static final String PATH = "/nodes/pve1/apt/repositories";
    private static final String FILE = "/etc/apt/sources.list.d/debian.sources";

    /** The scenario counts on the simulator's source files. */
    RepositoryTest() {
        super(new Cluster(Simulator.start()));
    }

    @Override
    protected Scenario scenario(String name) {
        enableOutside();
        return new Scenario(TOKEN, repository(1, "enabled: false"))
                .storedAs(repository -> {
                    assertThat(enabled()).containsExactly(1, 0);
                    assertThat(repository.id())
                            .isEqualTo("apt_repository_pve1_etc_apt_sources_list_d_debian_sources_1");
                })
                .updating("{enabled: true}")
                .removing("enabled")
                .replacing("{node: 'pve2'}")
                .drifting(repository -> enableOutside())
                .importedBy(repository -> "pve1," + FILE + ",1")
                .outlivesDelete()
                .without(Scenario.Part.OUTSIDE_DELETION, "the API cannot bring a repository back")
                .without("one flag is all that changes", Scenario.Part.EDIT_THAT_STAYS, Scenario.Part.EDIT_THAT_STOPS);
    }

    @Test
    void sendsEveryProperty() {
        ProxmoxFill.of(cluster, TOKEN)
                .with("{node: 'pve1', filePath: '" + FILE + "', index: 1, enabled: false}")
                .named("{filePath: 'path'}")
                .unsent("it is in the path", "node")
                .importedBy(repository -> "pve1," + FILE + ",1")
                .verify();
    }

    @Test
    void aRepositoryThatMovedIsNotMistakenForItsSuccessor() {
        Managed repository = start().create(TOKEN, repository(0, ""));
        editFile(Collections::reverse);

        assertThatThrownBy(() -> repository.up(repository(0, "enabled: false")))
                .hasMessageContaining("changed outside Pulumi");

        assertThat(enabled()).containsExactly(1, 1);
    }

    @Test
    void aRemovedRepositoryIsGoneButOneInABrokenFileIsNot() {
        Managed first = start().create(TOKEN, repository(0, ""));
        Managed second = start().create(TOKEN, repository(1, ""));

        editFile(file -> file.remove(1));
        assertThat(second.refresh()).isFalse();
        assertThatThrownBy(() -> second.up(repository(1, "")))
                .hasMessageContainingAll("there is no repository 1", FILE + "=1");

        cluster.simulator().edit(AptSources.class, sources -> sources.corrupt("pve1", FILE, "missing URI"));
        assertThatThrownBy(first::refresh).hasMessageContaining("missing URI");
    }

    @Test
    void aWriteIsGuardedByTheDigest() {
        cluster.faults().on("POST", PATH).run(() -> api.put(PATH, "{handle: 'test'}"));

        start().create(TOKEN, repository(1, "enabled: false"));

        assertThat(cluster.writes()).extracting(Exchange::status).containsExactly(500, 200);
    }

    @Test
    void theLookupShowsTheWholeEntry() {
        Value found = start().invoke("proxmoxve:apt/getRepository:getRepository", repository(1, ""));

        assertThat(found.fields()).containsAllEntriesOf(Props.of("""
                {enabled: true, fileType: 'sources', packageTypes: ['deb'], suites: ['trixie-security'],
                 uris: ['http://security.debian.org/debian-security/'], components: ['main', 'contrib'],
                 comment: ' security updates'}""").fields());
    }

    private static String repository(int index, String more) {
        return "{node: 'pve1', filePath: '%s', index: %d, %s}".formatted(FILE, index, more);
    }

    private void enableOutside() {
        api.post(PATH, "{path: '" + FILE + "', index: 1, enabled: 1}");
    }

    private void editFile(Consumer<List<ObjectNode>> edit) {
        cluster.simulator()
                .edit(
                        AptSources.class,
                        sources -> edit.accept(sources.files("pve1").get(FILE)));
    }

    private List<Integer> enabled() {
        var flags = new ArrayList<Integer>();
        editFile(file ->
                file.forEach(repository -> flags.add(repository.path("Enabled").asInt())));
        return flags;
    }
}
