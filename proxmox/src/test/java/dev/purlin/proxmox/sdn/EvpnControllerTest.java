package dev.purlin.proxmox.sdn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class EvpnControllerTest extends SdnSuite {
    private static final String TOKEN = "proxmoxve:sdn/controller/evpn:Evpn";

    EvpnControllerTest() {
        super(TOKEN);
    }

    @Override
    protected Scenario scenario(String name) {
        return at(
                        SDN + "/controllers/" + name,
                        "{sdnControllerEvpnId: '%s', asn: 4200000000, peers: ['192.0.2.1']}".formatted(name),
                        "{type: 'evpn', asn: 4200000000, peers: '192.0.2.1'}",
                        "{asn: 1}")
                .updating("{asn: 65000, peers: null, fabric: 'core'}")
                .replacing("{sdnControllerEvpnId: '%sb'}".formatted(name))
                .without(Scenario.Part.REMOVAL, "the update trades peers for a fabric")
                .apart("{asn: 65001}", "{peers: ['192.0.2.2']}");
    }

    @Override
    Fill filling(Fill fill) {
        return fill.with("{sdnControllerEvpnId: 'c{n}', peers: '192.0.2.{n}', fabric: 'core'}")
                .exclusive("peers", "fabric")
                .named("{sdnControllerEvpnId: 'controller'}");
    }

    @Test
    void needsPeersOrAFabric() {
        assertThat(start().resource(TOKEN).problems("{sdnControllerEvpnId: 'bgp', asn: 1}"))
                .singleElement()
                .asString()
                .contains("set one of peers, fabric");
    }
}
