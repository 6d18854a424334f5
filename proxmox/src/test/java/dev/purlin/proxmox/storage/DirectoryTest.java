package dev.purlin.proxmox.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Scenario;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DirectoryTest extends StorageSuite {
    private static final String TOKEN = "proxmoxve:storage/directory:Directory";
    private static final String SCRATCH = "{resourceId: 'scratch', path: '/tmp/purlin-scratch'}";

    DirectoryTest() {
        super("Directory");
    }

    @Override
    protected Scenario scenario(String name) {
        return storage(
                        name,
                        "path: '/srv//a/', contents: ['snippets'], shared: false, createSubdirs: false, preallocation: 'off', backups: {keepDaily: 7, maxProtectedBackups: 0}",
                        "type: 'dir', path: '/srv/a', content: 'snippets', shared: 0, 'create-subdirs': 0, 'prune-backups': 'keep-daily=7', 'max-protected-backups': 0")
                .updating("{contents: ['backup'], shared: true, backups: {keepAll: true}}")
                .removing("backups", "preallocation", "createSubdirs")
                .replacing("{path: '/srv/b'}");
    }

    @Override
    Fill filled(Fill common) {
        return withBackups(common).with("{path: '/srv/d{n}'}");
    }

    @Test
    void itsIdIsTheResourceId() {
        assertThat(create(SCRATCH).id()).isEqualTo("scratch");

        api.assertHolds("/storage/scratch", "{path: '/tmp/purlin-scratch', shared: 1}");
        assertThat(api.get("/storage/scratch").path("content").asText().split(",", -1))
                .containsOnly("images", "rootdir");
        assertThat(cluster.plugin().list(TOKEN)).contains("scratch").doesNotContain("local");
    }

    @Test
    void version7NamesTheIdAfterTheType() {
        Plugin plugin = cluster.plugin();
        Managed old =
                plugin.create("proxmoxve:Storage/directory:Directory", SCRATCH.replace("resourceId", "directoryId"));

        assertThat(old.aliased(plugin, TOKEN).preview(SCRATCH).changes()).isEmpty();
    }

    @Test
    void retentionThatTheProgramLeavesOutIsNotTouched() {
        Managed storage = create(SCRATCH);
        api.put("/storage/scratch", "{'prune-backups': 'keep-last=3'}");
        storage.refresh();

        storage.up(SCRATCH.replace("}", ", disable: true}"));

        assertThat(cluster.lastWrite().parameters().propertyStream().map(Map.Entry::getKey))
                .containsOnly("disable", "digest");
    }

    @Test
    void badInputIsRefusedAtPreview() {
        assertThat(cluster.plugin().resource(TOKEN).problems("{resourceId: '1', path: 'srv', contents: ['disks']}"))
                .hasSize(3);
        assertThatThrownBy(() -> create(SCRATCH.replace("}", ", backups: {keepAll: true, keepLast: 1}}")))
                .hasMessageContaining("keepAll cannot be combined");
    }
}
