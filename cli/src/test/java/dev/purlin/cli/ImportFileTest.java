package dev.purlin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Listed;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ImportFileTest {
    @Test
    void namesAreReadableUniqueAndValidVariables() {
        List<Listed> objects = Stream.of("Web Servers", "web_servers", "webservers", "101", "日本", "café/", "class")
                .map(name -> new Listed("id", name))
                .toList();

        JsonNode file =
                ImportFile.of(List.of(new Survey.Kind("proxmoxve:sdn/zone/vlanLegacy:VlanLegacy", objects, List.of())));

        assertThat(file.findValuesAsText("name"))
                .containsExactly(
                        "web-servers-sdn-zone-vlan",
                        "web-servers-sdn-zone-vlan-2",
                        "webservers-sdn-zone-vlan-3",
                        "sdn-zone-vlan-101",
                        "sdn-zone-vlan",
                        "cafe-sdn-zone-vlan",
                        "class-sdn-zone-vlan");
    }
}
