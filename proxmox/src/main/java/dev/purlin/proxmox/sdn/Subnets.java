package dev.purlin.proxmox.sdn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Section;
import dev.purlin.proxmox.needs.Bridge;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Proxmox names a subnet after its zone and network. That name is the ID; a subnet is found by its vnet and network. */
final class Subnets extends SdnSections<Subnet> {
    private static final Section<Subnet> SECTION = Section.of(
                    Subnet.class, "subnet", "cluster/sdn/vnets/{vnet}/subnets", Section.Trait.DIGEST)
            .typed("subnet");
    private static final Pattern IMPORT_ID = Pattern.compile("([^/]+)/(?:[^/-]+-)?([^/-]+)[/-](\\d+)");
    private static final String RANGES = "dhcp-range";

    @Doc("Reads a subnet, with its edits that are not yet applied.")
    record Get(
            @Doc("The vnet.") String vnet,
            @Doc("The network.") @As(Formats.Cidr.class) String cidr,

            @Doc("Has no part in the search; the result holds the subnet's own range.")
            Optional<Subnet.DhcpRange> dhcpRange) {}

    record Found(
            @Doc("The vnet and the network, with a slash between them.")
            String id,

            @Inline Subnet subnet) {}

    Subnets(Proxmox proxmox) {
        super(proxmox, SECTION);
    }

    Found get(Get query) {
        Subnet known = Records.convert(query, Subnet.class);
        Subnet subnet = decode(required(known), known);
        return new Found(
                query.vnet() + "/" + query.cidr(),
                Records.with(subnet, "dhcpRange", subnet.dhcpRange().orElse(new Subnet.DhcpRange("", ""))));
    }

    /** The zone is asked for beforehand, so that nothing can fail between the write and the recording of its ID. */
    @Override
    public String create(Create<Subnet> create) {
        Subnet declared = create.declared();
        String zone = proxmox.at("cluster/sdn/vnets/{}", declared.vnet())
                .get()
                .path("zone")
                .asText();
        String id = zone + "-" + declared.cidr().replace('/', '-');

        siblings(declared).create(creating(declared), () -> fetch(declared).isPresent());
        return id;
    }

    @Override
    public List<Address> addresses(Ref<Subnet> ref) {
        Subnet known = identified(ref);
        return List.of(Address.of("subnet", known.vnet(), Network.of(known.cidr())));
    }

    @Override
    public Ref<Subnet> locate(Ref<Subnet> given) {
        Matcher parts = IMPORT_ID.matcher(given.id());
        if (!parts.matches()) {
            throw new ProviderException("the ID must look like vnet1/zone1-10.0.0.0-24 or vnet1/10.0.0.0/24");
        }
        Ref<Subnet> ref = given.with("vnet", parts.group(1)).with("cidr", parts.group(2) + "/" + parts.group(3));
        return fetch(ref.known()).map(entry -> ref.withId(name(entry))).orElse(ref);
    }

    @Override
    public List<Listed> list() {
        return Vnet.SECTION.all(proxmox, Vnet.class).stream()
                .flatMap(vnet ->
                        section.entries(proxmox, Value.empty().with("vnet", new Value.Str(vnet.resourceId()))).stream())
                .map(entry -> new Listed(entry.path("vnet").asText() + "/" + name(entry), name(entry)))
                .toList();
    }

    /** Proxmox keeps the network as it was spelled, so the same spelling wins over the same meaning. */
    @Override
    protected Optional<JsonNode> fetch(Subnet known) {
        return siblings(known).find().stream()
                .flatMap(JsonNode::valueStream)
                .filter(entry -> Network.of(section.nameIn(entry)).equals(Network.of(known.cidr())))
                .max(Comparator.comparing(entry -> section.nameIn(entry).equals(known.cidr())));
    }

    @Override
    protected Endpoint item(Subnet known) {
        return siblings(known).at(name(required(known)));
    }

    @Override
    protected Subnet decode(JsonNode json, Subnet known) {
        ObjectNode single = json.deepCopy();
        single.set(RANGES, json.path(RANGES).get(0));
        return super.decode(single, known);
    }

    /** The ranges are written as a whole, and only the first is ours. */
    @Override
    protected Params updating(JsonNode json, Subnet live, Update<Subnet> update) {
        Params changes = super.updating(json, live, update);
        if (changes.names().contains(RANGES) || changes.unsetNames().contains(RANGES)) {
            List<String> ranges = Stream.concat(
                            changes.get(RANGES).stream(),
                            json.path(RANGES)
                                    .valueStream()
                                    .skip(1)
                                    .map(range ->
                                            PropertyString.parse(range, "").toString()))
                    .toList();
            return ranges.isEmpty() ? changes : changes.set(RANGES, ranges);
        }
        return changes;
    }

    private JsonNode required(Subnet known) {
        return fetch(known).orElseThrow(() -> new ProviderException("there is no subnet " + id(known)));
    }

    private Endpoint siblings(Subnet known) {
        return section.list(proxmox, Records.toValue(known));
    }

    private static String name(JsonNode entry) {
        return entry.path("subnet").asText();
    }

    @Override
    protected List<Need> alsoNeeds(Act act, Subnet subnet, Look look) {
        String vnet = Bridge.path(proxmox, look, subnet.vnet());
        // The vnet's zone may be hidden, or its resource not known yet.
        return List.of(Privilege.on(proxmox, vnet.replace("/localnetwork/", "//"), "SDN.Allocate"));
    }
}
