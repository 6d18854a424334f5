package dev.purlin.proxmox.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.proxmox.ProxmoxProvider;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackupJobTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:backup/job:Job";

    private static final String PATH = "/cluster/backup/nightly";

    private final String storage = cluster.storage("backup");
    private final String nightly = "{resourceId: 'nightly', schedule: '02:30', storage: '" + storage + "', ";

    @Override
    protected Scenario scenario(String name) {
        String path = "/cluster/backup/" + name;
        return new Scenario(TOKEN, """
                        {resourceId: '%s', schedule: 'sat 02:30', storage: '%s', vmids: ['101', '100'], enabled: false,
                         mode: 'stop', ionice: 0, zstd: 0, remove: false, excludePaths: ['/var/tmp', '*.a b'],
                         pruneBackups: {'keep-last': '3', 'keep-daily': '7'}, fleecing: {enabled: true, storage: '%s'}}""".formatted(name, storage, cluster.storage("images")))
                .storedAs(job -> {
                    api.assertHolds(path, "{vmid: '101,100', enabled: 0, mode: 'stop', ionice: 0, zstd: 0, remove: 0}");
                    assertThat(api.get(path).path("exclude-path")).isEqualTo(Props.json("['/var/tmp', '*.a b']"));
                    assertThat(api.get(path).at("/prune-backups/keep-daily").asInt())
                            .isEqualTo(7);
                    assertThat(api.get(path).at("/fleecing/storage").asText()).isEqualTo(cluster.storage("images"));
                })
                .updating(
                        "{protected: true, notesTemplate: '{{guestname}}', performance: {maxWorkers: 4}, fleecing: {enabled: false}}")
                .removing("enabled", "mode", "ionice", "zstd", "remove", "excludePaths", "pruneBackups", "fleecing")
                .replacing("{resourceId: '%sb'}".formatted(name))
                .drifting(job -> api.put(path, "{'prune-backups': 'keep-last=1', enabled: 1}"))
                .deletedBy(job -> api.delete(path));
    }

    @Test
    void sendsEveryProperty() {
        String pool = unique();
        api.post("/pools", "{poolid: '%s'}".formatted(pool));
        new Fill(
                        new ProxmoxProvider(),
                        TOKEN,
                        cluster::pluginAsRoot,
                        name -> name.replaceAll("(?=[A-Z])", "-").toLowerCase(Locale.ROOT))
                .onWire(job -> withPropertyStringsAsObjects())
                .with("""
                        {schedule: 'mon..fri 21:00', vmids: '10{n}', excludes: '20{n}', pool: '%s', stdexcludes: false,
                        remove: false, pruneBackups: {'keep-last': '2', 'keep-weekly': '4'}}""".formatted(pool))
                .exclusive("vmids", "pool", "all excludes")
                .named(
                        "{resourceId: 'id', vmids: 'vmid', excludes: 'exclude', excludePaths: 'exclude-path', mailtos: 'mailto'}")
                .except("it is refused", "starttime")
                .except("it is sent as a retention, which a test of its own shows", "maxfiles")
                .freeText("excludePaths", "script", "tmpdir")
                .verify();
    }

    @Test
    void unsetsWhatIsRemoved() {
        Managed job = start().create(TOKEN, nightly + """
                all: true, excludes: ['100'], enabled: false, mode: 'stop', bwlimit: 9, ionice: 0, remove: false,
                protected: true, pruneBackups: {'keep-last': '3'}, performance: {maxWorkers: 2}}""");

        job.up(nightly + "vmids: ['100']}");

        assertThat(api.get(PATH).fieldNames())
                .toIterable()
                .containsOnly("id", "type", "schedule", "storage", "vmid", "enabled");
        api.assertHolds(PATH, "{enabled: 1, vmid: '100'}");
    }

    @Test
    void leavesUndeclaredOptionsToOthers() {
        Managed job = start().create(TOKEN, nightly + "all: true}");
        assertThat(cluster.lastWrite().parameters().fieldNames())
                .toIterable()
                .containsOnly("id", "schedule", "storage", "all", "enabled");
        api.put(PATH, "{compress: 'zstd', enabled: 0, 'prune-backups': 'keep-last=5'}");

        job.refresh();
        assertThat(job.up(nightly + "all: true, zstd: 2}").changes()).containsOnlyKeys("zstd");

        assertThat(cluster.lastWrite().parameters().fieldNames()).toIterable().containsOnly("zstd", "storage");
    }

    @Test
    void sendsMaxfilesAsARetention() {
        Managed job = start().create(TOKEN, nightly + "all: true, maxfiles: 3}");
        assertThat(api.get(PATH).at("/prune-backups/keep-last").asInt()).isEqualTo(3);
        job.refresh();
        assertThat(job.preview(nightly + "all: true, maxfiles: 3}").changes()).isEmpty();

        job.up(nightly + "all: true, maxfiles: 0}");
        assertThat(api.get(PATH).at("/prune-backups/keep-all").asInt()).isEqualTo(1);
        job.up(nightly + "all: true, pruneBackups: {'keep-daily': '2'}}");
        assertThat(api.get(PATH).path("prune-backups").fieldNames())
                .toIterable()
                .containsOnly("keep-daily");
        job.up(nightly + "all: true, maxfiles: 1}");
        assertThat(api.get(PATH).path("prune-backups").fieldNames())
                .toIterable()
                .containsOnly("keep-last");
        job.up(nightly + "all: true}");
        assertThat(api.get(PATH).has("prune-backups")).isFalse();
    }

    @Test
    void maxfilesStopsAtARetentionSetByHand() {
        Managed job = start().create(TOKEN, nightly + "all: true, maxfiles: 3}");
        api.put(PATH, "{'prune-backups': 'keep-yearly=10'}");

        assertThatThrownBy(() -> job.up(nightly + "all: true, maxfiles: 2}"))
                .hasMessageContaining("pruneBackups changed outside Pulumi");
    }

    @Test
    void aRetentionThatProxmoxRewritesIsNoChange() {
        String inputs = nightly + "all: true, pruneBackups: {'keep-last': '0'}}";
        Managed job = start().create(TOKEN, inputs);

        job.refresh();

        assertThat(api.get(PATH).at("/prune-backups/keep-all").asInt()).isEqualTo(1);
        assertThat(job.preview(inputs).changes()).isEmpty();
    }

    @Test
    void explainsThatAScriptNeedsRoot() {
        assertThatThrownBy(() -> start().create(TOKEN, nightly + "all: true, script: '/usr/local/bin/hook'}"))
                .hasMessageContainingAll("script", "root@pam logged in with a password");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            mode: 'stop'                             | set one of vmids, pool, all
            all: true, vmids: ['100']                | cannot be combined with vmids
            pool: 'lab', excludes: ['100']           | set all to true
            all: true, starttime: '02:30'            | cannot be combined with schedule
            all: true, pruneBackups: {keepLast: '1'} | choose from keep-all
            all: true, fleecing: {enabled: true}     | required while fleecing is enabled
            """)
    void refusesWhatProxmoxWould(String inputs, String problem) {
        assertThat(start().resource(TOKEN).problems(nightly + inputs + "}"))
                .singleElement(STRING)
                .contains(problem);
    }

    @Test
    void listsJobs() {
        api.post("/cluster/backup", """
                {id: 'nightly', schedule: 'daily', storage: 'local', exclude: '100,101', mailto: 'ops@example.com',
                 'prune-backups': 'keep-last=3', protected: 1}""");

        assertThat(start().invoke("proxmoxve:backup/getJobs:getJobs", "{}")).isEqualTo(Props.of("""
                {id: 'backup_jobs', jobs: [{id: 'nightly', schedule: 'daily', storage: 'local', enabled: true, node: '',
                 vmids: [], pool: '', all: true, excludes: ['100', '101'], mode: '', compress: '', protected: true,
                 pruneBackups: {'keep-last': '3'}, notesTemplate: '', mailtos: ['ops@example.com'], mailnotification: ''}]}"""));
    }

    private JsonNode withPropertyStringsAsObjects() {
        ObjectNode sent = cluster.lastWrite().parameters().deepCopy();
        for (String name : List.of("fleecing", "performance", "prune-backups")) {
            String pairs = sent.path(name).asText().replaceFirst("^(?=[01]\\b)", "enabled=");
            sent.set(name, Props.json("{" + pairs.replaceAll("([^,=]+)=([^,]+)", "'$1': '$2'") + "}"));
        }
        return sent;
    }
}
