package dev.purlin.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.simulator.content.Contents;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BackupTest extends GuestSuite {
    private static final String LOCAL = "/nodes/pve1/storage/local";

    BackupTest() {
        super("qemu");
    }

    @BeforeEach
    void addMachine() {
        call("POST", "", "vmid 100", "name web", "scsi0 local-lvm:2", "scsi1 local-lvm:1,backup=0", "net0 virtio");
    }

    @Test
    void aDestroyedMachineComesBackWithItsFirewallAndWithoutWhatWasLeftOut() {
        call("POST", "/100/firewall/rules", "type in", "action DROP");
        String card = option(100, "net0");
        backUp("notes-template", "{{guestname}}");
        call("DELETE", "/100");

        call("POST", "", "vmid 100", "archive " + listed("volid").get(0));

        assertThat(listed("notes")).containsExactly("web");
        assertThat(List.of(option(100, "scsi0"), option(100, "scsi1"), option(100, "net0")))
                .containsExactly("local-lvm:vm-100-disk-0,size=2G", "", card);
        assertThat(call("GET", "/100/firewall/rules")).hasSize(1);
    }

    @Test
    void aRestoreOverAMachineNeedsForceAndKeepsOtherDisksAsUnused() {
        backUp("mode", "stop");
        String archive = "archive " + listed("volid").get(0);
        call("POST", "/100/snapshot", "snapname one");
        assertThatThrownBy(() -> call("POST", "", "vmid 100", archive)).hasMessageContaining("already exists");
        call("POST", "/100/status/start");
        assertThatThrownBy(() -> call("POST", "", "vmid 100", archive, "force 1"))
                .hasMessageContaining("vm is running");
        call("POST", "/100/status/stop");

        call("POST", "", "vmid 100", archive, "force 1");

        assertThat(option(100, "unused0")).isEqualTo("local-lvm:vm-100-disk-1");
        assertThat(call("GET", "/100/snapshot").findValuesAsText("name")).containsExactly("current");
    }

    @Test
    void theStoragesRetentionPrunesAllButProtectedBackups() {
        pve.call("PUT", "/storage/local", Map.of("prune-backups", "keep-last=1"));
        backUp("protected", "1");
        backUp("notes-template", "old");
        backUp("notes-template", "new");

        assertThat(listed("volid")).hasSize(2);
        assertThat(listed("notes")).containsExactly("new");
        assertThatThrownBy(() -> backUp("remove", "0")).hasMessageContaining("job errors");
        assertThat(log()).contains("max backup limit of 1");
    }

    @Test
    void eachPeriodKeepsItsNewestBackup() {
        Stream.of("01_01-10", "01_08-09", "01_08-10", "01_09-09", "01_09-10")
                .forEach(time -> pve.edit(
                        Contents.class,
                        files -> files.put("pve1", "local:backup/vzdump-qemu-100-2025_" + time + "_00_00.vma", 1)));

        JsonNode marks = pve.call("GET", LOCAL + "/prunebackups", Map.of("prune-backups", "keep-last=1,keep-daily=1"));

        assertThat(marks.valueStream()
                        .filter(entry -> entry.get("mark").asText().equals("keep"))
                        .map(entry -> entry.get("volid").asText()))
                .satisfiesExactly(
                        volid -> assertThat(volid).contains("01_09-10"),
                        volid -> assertThat(volid).contains("01_08-10"));
    }

    private void backUp(String option, String value) {
        pve.call("POST", "/nodes/pve1/vzdump", Map.of("vmid", "100", "storage", "local", option, value));
    }

    private List<String> listed(String key) {
        return pve.get(LOCAL + "/content").findValuesAsText(key);
    }
}
