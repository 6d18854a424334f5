package dev.purlin.simulator.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaTest {
    private static final Schema NET = Schema.of(
            "model!*:virtio|e1000 macaddr:mac-addr virtio=macaddr@model tag:int(1..4094) firewall:bool bridge");
    private static final Schema CALL = Schema.of(
            "net[2]:net rate:num(0..1.5) name:~[a-z]+~(..3) ips:ip-list sizes:[int(1..)] on:bool>name",
            Map.of("net", Type.properties(NET)));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            net2 | virtio | not defined in schema
            net1 | virtio,vlan=1 | net1.vlan: property is not defined
            net1 | bridge=vmbr0 | net1.model: property is missing
            net1 | virtio,e1000 | duplicate key
            rate | 2 | maximum value of 1.5
            name | abcd | may only be 3 characters long
            name | A | does not match the regex pattern
            ips | ::1;1::2::3 | valid IP address
            sizes | x | sizes[0]=type check ('integer') failed - got 'x'
            on | 1 | missing property required by 'on'
            """)
    void refuses(String name, String value, String fault) {
        assertThatThrownBy(() -> CALL.check(Json.object(name, value)))
                .hasMessageStartingWith("400")
                .hasMessageContaining(fault);
    }

    @Test
    void givesValuesTheirPerlTypes() {
        assertThat(CALL.check(Json.object(
                        "rate", "0.50", "name", "a", "on", "1", "sizes", "7", "ips", List.of("::1", "::2"))))
                .hasToString("{\"rate\":\"0.50\",\"name\":\"a\",\"on\":1,\"sizes\":[7],\"ips\":\"::1,::2\"}");
    }

    @Test
    void rewritesAPropertyStringInProxmoxsOrder() {
        assertThat(PropertyString.print(
                        NET, PropertyString.parse(NET, "tag=3,macaddr=BC:24:11:00:00:01,firewall=on,model=virtio")))
                .isEqualTo("virtio=BC:24:11:00:00:01,firewall=1,tag=3");
    }

    @Property(seed = "1", tries = 500)
    void aPropertyStringIsRefusedOrSurvivesARoundTrip(@ForAll("propertyStrings") String text) {
        ObjectNode parsed;
        try {
            parsed = PropertyString.parse(NET, text);
        } catch (ApiError e) {
            assertThat(e.text()).containsAnyOf("key", "format error");
            return;
        }
        assertThat(PropertyString.parse(NET, PropertyString.print(NET, parsed))).isEqualTo(parsed);
    }

    @Provide
    Arbitrary<String> propertyStrings() {
        return Arbitraries.of(
                        "virtio",
                        "model=e1000",
                        "virtio=BC:24:11:00:00:01",
                        "tag=7",
                        "tag=",
                        "firewall=no",
                        "bridge=a=b",
                        "=",
                        " ")
                .list()
                .ofMaxSize(4)
                .map(parts -> String.join(",", parts));
    }
}
