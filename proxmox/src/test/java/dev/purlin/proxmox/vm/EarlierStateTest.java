package dev.purlin.proxmox.vm;

import static dev.purlin.proxmox.vm.Lab.settled;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.host.State;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.simulator.storage.Volume;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Props;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

/**
 * State that the first release wrote, when a VM got no serial port and a clone took the defaults of each block that it
 * declared. Each entry has the program, what that release added to it unasked, and the state.
 */
class EarlierStateTest extends LabTest {
    static final String TEMPLATE = """
            cpu: 'host', sockets: 2, memory: 2048, balloon: 512, scsi0: 'tank:1,discard=on,ssd=1,iothread=1', ide2: 'tank:cloudinit',
            net0: 'e1000,bridge=vmbr0,firewall=1'
            """;

    @Test
    void previewsEmptyAndAnUpdateWritesOnlyItsOwnChange() throws IOException {
        cluster.notOnHost("it expects the volumes and the nodes of the simulated cluster");
        lab.template(9200, TEMPLATE);
        cluster.simulator()
                .edit(
                        Storages.class,
                        storages -> storages.put(
                                new Volume("pve1", "local", "import/os.qcow2", "import", "qcow2", 1 << 30, 0)));
        JsonNode entries;
        try (InputStream file = getClass().getResourceAsStream("first-release.json")) {
            entries = Json.parse(file.readAllBytes());
        }
        assertThat(entries).isNotEmpty();
        for (JsonNode entry : entries) {
            Value outputs = Json.toValue(entry.path("outputs"));
            Value program = Json.toValue(entry.path("program"));
            Value built = program;
            for (var unasked : Json.toValue(entry.path("unasked")).fields().entrySet()) {
                built = built.with(unasked.getKey(), unasked.getValue());
            }
            cluster.plugin().resource(Lab.VM).up(built);
            Managed vm = cluster.plugin()
                    .resource(Lab.VM)
                    .withState(new State(outputs.get("id").text(), outputs, Json.toValue(entry.path("inputs"))));

            settled(vm, Json.text(entry.path("program")));

            assertThat(lab.writesDuring(() -> vm.up(program.with("description", Props.of("'new'")))))
                    .singleElement()
                    .satisfies(write -> assertThat(write.parameters().fieldNames())
                            .toIterable()
                            .containsOnly("description", "digest"));
        }
    }
}
