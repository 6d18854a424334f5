package dev.purlin.proxmox.sdn;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Problems;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Codec;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Section;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The nodes of fabrics. Programs only name interfaces, so an interface keeps whatever else is set on it. */
final class FabricNodes<R extends Record & Exclusive<R>> extends Fabrics<R> {
    private static final String INTERFACES = "interfaces";

    @Doc("Reads a node of a fabric of this kind, with its edits that are not yet applied. Needs Proxmox VE 9.")
    record Get(
            @Doc("The fabric.") String fabricId,
            @Doc("The node.") String nodeId) {}

    FabricNodes(Proxmox proxmox, Section<R> section) {
        super(proxmox, section);
    }

    static <T extends Record> Section<T> section(Class<T> record, String protocol) {
        return section(record, "fabric node", "node/{fabricId}", protocol);
    }

    <T> T get(Get query, Class<R> record, Class<T> result) {
        R known = Records.convert(query, record);
        R node = read(Ref.of(record, id(known), Records.toValue(query)))
                .orElseThrow(() -> new ProviderException("there is no fabric node " + id(known)));
        return Records.bind(result, Records.toValue(node).with("id", new Value.Str(id(node))));
    }

    /** A node had its address because its fabric has that prefix, which the fabric keeps until it is replaced. */
    @Override
    public void review(Optional<R> recorded, R declared, Problems problems) {
        super.review(recorded, declared, problems);
        Value before = recorded.map(Records::toValue).orElse(Value.empty());
        for (String address : List.of("ip", "ip6")) {
            if (!before.get(address).text().isEmpty()
                    && Records.toValue(declared).get(address).text().isEmpty()) {
                problems.add(address, "is required while the fabric has " + address + "Prefix; set it, or remove both");
            }
        }
    }

    @Override
    public List<Listed> list() {
        if (!supported()) {
            return List.of();
        }
        return proxmox.at("cluster/sdn/fabrics/node")
                .get()
                .valueStream()
                .filter(section::isOfType)
                .map(node -> node.path("fabric_id").asText() + "/" + section.nameIn(node))
                .sorted()
                .map(id -> new Listed(id, id))
                .toList();
    }

    @Override
    protected R decode(JsonNode json, R known) {
        return Records.with(
                super.decode(json, known), "interfaceNames", interfaces(json).keySet());
    }

    @Override
    protected Params creating(R declared) {
        return super.creating(declared).set(INTERFACES, entries(declared, Map.of()));
    }

    @Override
    protected Params updating(JsonNode json, R live, Update<R> update) {
        R wanted = update.onto(live);
        Params changes = Codec.changes(json, live, wanted);
        if (names(wanted).equals(names(live))) {
            return changes;
        }
        return names(wanted).isEmpty()
                ? changes.unset(INTERFACES)
                : changes.set(INTERFACES, entries(wanted, interfaces(json)));
    }

    private List<String> entries(R node, Map<String, String> existing) {
        return names(node).stream()
                .map(name -> existing.getOrDefault(name, "name=" + name))
                .toList();
    }

    private Set<String> names(R node) {
        return Records.convert(node, Member.class).interfaceNames();
    }

    /** Each interface's property string, by its name. */
    private static Map<String, String> interfaces(JsonNode json) {
        var byName = new LinkedHashMap<String, String>();
        for (JsonNode entry : Loose.items(json.path(INTERFACES))) {
            PropertyString properties = PropertyString.parse(entry, "");
            properties.get("name").ifPresent(name -> byName.put(name, properties.toString()));
        }
        return byName;
    }
}
