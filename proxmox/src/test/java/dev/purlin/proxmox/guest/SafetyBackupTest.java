package dev.purlin.proxmox.guest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Operation;
import dev.purlin.proxmox.Cluster;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.simulator.core.Tasks;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SafetyBackupTest {
    @RegisterExtension
    final Cluster cluster = Either.cluster();

    private Plugin careful() {
        return cluster.plugin("{safetyBackup: 'vault'}");
    }

    private List<Backup> backups() {
        return Backup.all(cluster.client(), Optional.empty());
    }

    private List<String> stepsDuring(Runnable action) {
        int before = cluster.writes().size();
        action.run();
        return cluster.writes().stream()
                .skip(before)
                .map(write -> write.path().replaceFirst(".*/", "").replaceFirst("vzdump-.*", "notes"))
                .toList();
    }

    @ParameterizedTest
    @EnumSource
    void aDestroyedGuestComesBackAndItsProgramHasNothingToDo(Either kind) {
        String inputs = kind.inputs(
                200,
                kind.data("size: 2, backup: true") + (kind == Either.VM ? "name: 'db', " : "")
                        + "poolId: 'lab', tags: ['a'], description: 'Grüße: 100% +1', timeoutClone: 99");
        Managed guest = careful().resource(kind.token, "a{{vmid}}\\b");
        guest.up(inputs);
        JsonNode before = kind.config(cluster, 200);

        assertThat(stepsDuring(guest::destroy)).endsWith("vzdump", "notes", "200");

        Backup backup = backups().get(0);
        SafetyNote note = SafetyNote.of(backup).orElseThrow();
        assertThat(List.of(note.reason(), note.name(), note.type(), note.pool(), note.node(), note.running()))
                .isEqualTo(List.of("deleting", "a{{vmid}}\\b", kind.token, "lab", "pve1", true));
        Restoration.of(cluster.client(), "pve1", backup.fileId())
                .orElseThrow()
                .to(200, "", Optional.of("lab"), false)
                .start(Duration.ofMinutes(1));
        Stream.of("net0", "description", kind.root, kind.second)
                .forEach(key -> assertThat(
                                PropertyString.parse(kind.config(cluster, 200).path(key), "")
                                        .values())
                        .isEqualTo(PropertyString.parse(before.path(key), "").values()));
        Either.settled(cluster.plugin().importing(kind.token, "pve1/200@" + backup.fileId()), inputs);
    }

    @Test
    void theNotesHoldNoSecretAndAnImportFromThemLeavesInheritedDisksAlone() {
        cluster.api.post("/nodes/pve1/qemu", "{vmid: 9000, scsi0: 'local-lvm:4', scsi1: 'tank:1'}");
        String inputs =
                "{nodeName: 'pve1', vmId: 200, clone: {vmId: 9000}, disks: [{interface: 'scsi0'}], initialization: {userAccount: {username: 'ada', password: 'hunter22'}}}";
        careful().create(Either.VM.token, inputs).destroy();
        String fileId = backups().get(0).fileId();

        assertThat(cluster.api
                        .get("/nodes/pve1/storage/vault/content/" + fileId)
                        .path("notes")
                        .asText())
                .contains("ada")
                .doesNotContain("hunter22");
        Restoration.of(cluster.client(), "pve1", fileId)
                .orElseThrow()
                .to(200, "", Optional.empty(), false)
                .start(Duration.ofMinutes(1));
        assertThat(cluster.plugin()
                        .importing(Either.VM.token, "pve1/200@" + fileId)
                        .preview(inputs)
                        .changes())
                .containsOnlyKeys("initialization.userAccount.password");
    }

    @ParameterizedTest
    @EnumSource
    void thePreviewSaysWhatIsBackedUpAndWhatIsNotAndChecksTheStorage(Either kind) {
        Managed guest = careful().create(kind.token, kind.inputs(200, kind.data("size: 2, backup: false")));
        String replaced = kind.inputs(201, "");
        Plugin plugin = careful();
        guest.in(plugin).preview(replaced);
        assertThat(plugin.said())
                .contains(kind.noun + " 200 will first be backed up to vault")
                .anyMatch(line ->
                        line.matches(".* leaves out tank:\\S+ \\(2 GiB\\) \\(" + kind.second + ", backup is false\\)"));

        Plugin mistyped = cluster.with("PURLIN_SAFETY_BACKUP", "valut").plugin();
        guest.in(mistyped).preview(replaced);
        assertThat(mistyped.preflight())
                .singleElement()
                .asString()
                .contains("safetyBackup needs the datastore valut, which does not exist; did you mean vault");
        assertThat(stepsDuring(
                        () -> assertThatThrownBy(guest.in(mistyped)::destroy).hasMessageContaining("valut")))
                .isEmpty();
    }

    @Test
    void itIsOffByDefaultAndMentionedOnce() {
        Plugin plugin = cluster.plugin();
        for (Either kind : Either.values()) {
            Managed guest = plugin.create(kind.token, kind.inputs(200, ""));
            guest.preview(kind.inputs(201, ""));
            guest.destroy();
        }
        assertThat(plugin.said())
                .filteredOn(line -> line.contains("PURLIN_SAFETY_BACKUP"))
                .hasSize(1);
        assertThat(backups()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aFailedBackupDestroysNothing(Either kind) {
        Managed guest = careful().create(kind.token, kind.inputs(200, ""));

        cluster.faults().failTask("vzdump", "job errors");
        assertThatThrownBy(guest::destroy).hasMessageContainingAll("nothing is destroyed", "job errors");
        cluster.faults().on("POST", ".*/vzdump").reply(200, "OK");
        assertThatThrownBy(guest::destroy).hasMessageContaining("nothing is destroyed");
        cluster.faults().failTask("vzdump", "job errors");
        assertThat(stepsDuring(() -> assertThatThrownBy(() -> guest.up(kind.inputs(200, kind.rootOn("tank"))))
                        .hasMessageContaining("job errors")))
                .containsExactly("vzdump");

        assertThat(kind.runs(cluster, 200)).isTrue();
        cluster.allowInvalidRequests();
    }

    @ParameterizedTest
    @EnumSource
    void aMoveIsBackedUpFirstAndNoBackupIsEverPruned(Either kind) {
        Managed guest = careful().create(kind.token, kind.inputs(200, ""));
        cluster.api.post("/nodes/pve1/vzdump", "{vmid: 200, storage: 'vault'}");

        assertThat(stepsDuring(() -> guest.up(kind.inputs(200, kind.rootOn("tank")))))
                .startsWith("vzdump");
        assertThat(stepsDuring(() -> guest.up(kind.inputs(200, kind.rootOn("tank") + kind.cold()))))
                .doesNotContain("vzdump");
        guest.destroy();

        assertThat(backups()).extracting(Backup::spared).containsExactly(true, true, false);
        assertThat(careful()
                        .invoke("proxmoxve:index/getBackups:getBackups", "{vmId: 200, datastoreId: 'vault'}")
                        .get("backups")
                        .items())
                .map(backup -> backup.get("fileId").text())
                .isEqualTo(backups().stream().map(Backup::fileId).toList());
    }

    @Test
    void pastTheLimitOnProtectedBackupsAnOrdinaryOneIsTaken() {
        cluster.simulator()
                .edit(Storages.class, storages -> storages.config().get("vault").put("max-protected-backups", 0));
        Plugin plugin = careful();
        plugin.create(Either.VM.token, Either.VM.inputs(200, "")).destroy();

        assertThat(backups()).extracting(Backup::spared).containsExactly(false);
        assertThat(plugin.warnings()).anyMatch(line -> line.contains("may be pruned later"));
    }

    @ParameterizedTest
    @EnumSource
    void aLostReplyIsMadeUpForAndProgressIsShown(Either kind) {
        Plugin plugin = careful();
        Managed guest = plugin.create(kind.token, kind.inputs(200, ""));
        cluster.faults().on("POST", ".*/vzdump").afterHandler().drop();
        cluster.faults().slowTask("vzdump", Duration.ZERO);
        cluster.faults().slowTask("vzdump", Duration.ofMillis(1500));
        cluster.faults()
                .on("GET", ".*/log")
                .always()
                .run(() -> cluster.simulator()
                        .edit(
                                Tasks.class,
                                tasks -> tasks.all()
                                        .forEach(task -> task.log("INFO:  42% (1.7 GiB of 4.0 GiB) in 3s"))));

        guest.destroy();

        assertThat(backups()).hasSize(2);
        assertThat(plugin.logged(Operation.Level.STATUS))
                .anyMatch(line -> line.startsWith("backing up " + kind.noun + " 200, 42%"));
    }

    @ParameterizedTest
    @EnumSource
    void aGuestCanBeginAsABackup(Either kind) {
        careful()
                .create(
                        kind.token,
                        kind.inputs(200, kind.data("size: 2, backup: true") + "tags: ['saved'], description: 'kept'"))
                .destroy();
        String fileId = backups().get(0).fileId();
        String inputs =
                "{nodeName: 'pve2', vmId: 300, restore: {fileId: '%s', datastoreId: 'tank'}, memory: {dedicated: 768}}";

        Plugin plugin = cluster.plugin();
        plugin.resource(kind.token).preview(inputs.formatted(fileId.replace("-200-", "-209-")));
        assertThat(plugin.preflight())
                .singleElement()
                .asString()
                .contains("restore.fileId names", "did you mean " + fileId);
        assertThatThrownBy(() -> cluster.plugin("{preflight: 'off'}")
                        .create(kind.token, inputs.formatted(fileId).replace("tank", "vault")))
                .hasMessageContaining("storage 'vault'");

        Plugin next = cluster.plugin();
        Managed copy = next.create(kind.token, inputs.formatted(fileId));
        JsonNode config = cluster.api.get("/nodes/pve2/" + kind.type + "/300/config");
        assertThat(Stream.of("tags", "description", "memory")
                        .map(key -> config.path(key).asText().strip()))
                .containsExactly("saved", "kept", "768");
        assertThat(Stream.of(kind.root, kind.second).map(key -> config.path(key).asText()))
                .allMatch(volume -> volume.matches("tank:\\w+-300-.*"));
        assertThat(next.warnings()).isEmpty();
        Either.settled(copy, inputs.formatted(fileId));
    }
}
