package dev.purlin.proxmox.sdn;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Unlisted;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Section;
import java.util.List;
import java.util.Optional;

@Doc("A virtual network in an SDN zone, which guests use as a bridge.")
@ImportId("<vnet>")
record Vnet(
        @Doc("The vnet's name, and so the bridge's: 2 to 8 letters and digits.")
        @Key
        @Replaces
        @As(Formats.Name.class)
        @Param("vnet")
        String resourceId,

        @Doc("The zone. It cannot change while the vnet has subnets.") @As(Formats.Name.class)
        String zone,

        @Doc("A name for people.") @As(Formats.Alias.class) Optional<String> alias,

        @Doc("The VLAN tag or VXLAN ID. VLAN, VXLAN and EVPN zones need one, and simple zones take none.")
        @Range(min = 1, max = 16_777_215)
        Optional<Integer> tag,

        @Doc("Whether guests on one node are kept from reaching each other.")
        Optional<Boolean> isolatePorts,

        @Doc("Whether guests may use VLANs of their own. Such a vnet cannot have subnets.") @Param("vlanaware")
        Optional<Boolean> vlanAware)
        implements Exclusive<Vnet> {

    static final Section<Vnet> SECTION = Section.of(Vnet.class, "vnet", "cluster/sdn/vnets", Section.Trait.DIGEST);

    @Doc("Reads a vnet, with its edits that are not yet applied.")
    record Get(@Doc("The vnet's name.") String id) {}

    @Doc("Lists the vnets, with their edits that are not yet applied.")
    record GetAll() {}

    /** The name goes by {@code id} here, so the last component hides the resource's. */
    record Item(
            @Doc("The vnet's name.") String id,
            @Inline Vnet vnet,
            @Unlisted @Key @Param("vnet") String resourceId) {}

    record All(
            @Doc("Always `sdn_vnets`.") String id,
            @Doc("The vnets, sorted by name.") List<Item> vnets) {}

    /** VXLAN IDs are unique across zones. */
    @Override
    public boolean collidesWith(Vnet other) {
        return tag.isPresent() && tag.equals(other.tag);
    }
}
