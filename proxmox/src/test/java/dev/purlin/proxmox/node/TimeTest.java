package dev.purlin.proxmox.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.format.Timestamp;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.testkit.Scenario;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class TimeTest extends ProxmoxSuite {
    private final String node = cluster.node();

    @Override
    protected Scenario scenario(String name) {
        return new Scenario(
                        "proxmoxve:index/timeLegacy:TimeLegacy", "{nodeName: '" + node + "', timeZone: 'Asia/Kolkata'}")
                .storedAs(time -> {
                    api.assertHolds("/nodes/" + node + "/time", "{timezone: 'Asia/Kolkata'}");
                    assertThat(time.id()).isEqualTo(node + "_time");
                    assertThat(time.output("localTime").text()).endsWith("+05:30");
                    assertThat(Timestamp.parse(time.output("localTime").text()))
                            .isEqualTo(Instant.parse(time.output("utcTime").text()));
                })
                .updating("{timeZone: 'UTC'}")
                .replacing("{nodeName: '" + cluster.node(2) + "'}")
                .drifting(time -> api.put("/nodes/" + node + "/time", "{timezone: 'Europe/Vienna'}"))
                .importedBy(time -> node)
                .outlivesDelete()
                .without(Scenario.Part.REMOVAL, "every input is required")
                .without(Scenario.Part.OUTSIDE_DELETION, "a node always has a time zone")
                .without(Scenario.Part.EDIT_THAT_STAYS, "only the zone changes");
    }

    @Test
    void theFunctionReadsTheClock() {
        api.put("/nodes/" + node + "/time", "{timezone: 'Asia/Tokyo'}");
        Value time = cluster.plugin().invoke("proxmoxve:Network/getTime:getTime", "{nodeName: '" + node + "'}");
        assertThat(time.get("timeZone").text()).isEqualTo("Asia/Tokyo");
        assertThat(time.get("localTime").text()).endsWith("+09:00");
    }
}
