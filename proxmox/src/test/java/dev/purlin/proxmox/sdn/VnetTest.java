package dev.purlin.proxmox.sdn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.value.Value;
import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class VnetTest extends SdnSuite {
    VnetTest() {
        super("proxmoxve:sdn/vnet:Vnet");
    }

    @Override
    protected Scenario scenario(String name) {
        zone();
        return at(
                        SDN + "/vnets/" + name,
                        "{resourceId: '%s', zone: 'lab', tag: 10, alias: 'Web (a=b)', isolatePorts: true}"
                                .formatted(name),
                        "{zone: 'lab', tag: 10, alias: 'Web (a=b)', 'isolate-ports': 1}",
                        "{alias: 'other'}")
                .updating("{tag: 11, vlanAware: true, isolatePorts: false}")
                .removing("alias", "isolatePorts")
                .replacing("{resourceId: '%sb'}".formatted(name));
    }

    @Override
    Fill filling(Fill fill) {
        zone();
        return fill.with("{resourceId: 'v{n}', zone: 'lab', alias: 'alias {n}', tag: 12}")
                .named("{resourceId: 'vnet', vlanAware: 'vlanaware'}")
                .freeText("alias");
    }

    @Test
    void listsAllVnets() {
        zone();
        api.post(SDN + "/vnets", "{vnet: 'web', zone: 'lab', tag: 2, vlanaware: 1}");
        api.post(SDN + "/vnets", "{vnet: 'db', zone: 'lab', tag: 3}");

        Value vnets = start().invoke("proxmoxve:sdn/getVnets:getVnets", "{}").get("vnets");

        assertThat(vnets.items()).extracting(vnet -> vnet.get("id").text()).containsExactly("db", "web");
        assertThat(vnets.get(0).fields())
                .containsAllEntriesOf(
                        Props.of("{tag: 3, alias: '', vlanAware: false}").fields());
    }

    private void zone() {
        ensure("/zones", "lab", "{zone: 'lab', type: 'vlan', bridge: 'vmbr0'}");
    }
}
