package dev.purlin.proxmox.sdn;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Section;
import dev.purlin.proxmox.format.IpAddress;
import java.util.Optional;
import java.util.Set;

@Doc("The BGP configuration that EVPN zones use. A cluster has at most one.")
@ImportId("<controller>")
record EvpnController(
        @Doc("The controller's name.") @Key @Replaces @As(Formats.ControllerName.class) @Param("controller")
        String sdnControllerEvpnId,

        @Doc("The number of the autonomous system.") @Range(min = 0, max = 4_294_967_295L)
        long asn,

        @Doc("The addresses of the BGP peers. Set either this or `fabric`.") @As(IpAddress.class)
        Set<String> peers,

        @Doc("The fabric whose nodes are the peers. Needs Proxmox VE 9.") @As(Formats.FabricName.class)
        Optional<String> fabric,

        @Doc("The digest of the configuration of all controllers.") @Output
        Optional<String> digest)
        implements Checked, Exclusive<EvpnController> {

    static final Section<EvpnController> SECTION = Section.of(
                    EvpnController.class, "SDN controller", "cluster/sdn/controllers", Section.Trait.DIGEST)
            .typed("evpn");

    @Doc("Reads the EVPN controller, with its edits that are not yet applied.")
    record Get(@Doc("The controller's name.") String id) {}

    @Override
    public void check(Problems problems) {
        problems.exactlyOne("peers", "fabric");
    }

    @Override
    public boolean collidesWith(EvpnController other) {
        return true;
    }
}
