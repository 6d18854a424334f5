package dev.purlin.simulator.ha;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.SectionRoutes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** {@code /cluster/ha/rules}, new in version 9. */
final class HaRuleRoutes {
    private static final String ALL = "/cluster/ha/rules";
    private static final String ONE = ALL + "/{rule}";
    private static final String ID = "rule!:pve-configid";
    private static final String NODE_AFFINITY = "node-affinity";
    private static final String TYPES = ":node-affinity|resource-affinity";
    private static final Schema KEYS =
            HaConfig.schema("resources!:pve-ha-resource-id-list disable:bool comment:string(..4096)");
    private static final Schema NODE_KEYS = HaConfig.schema("nodes!:pve-ha-node-list strict:bool");

    private final HaConfig config;

    HaRuleRoutes(HaConfig config) {
        this.config = config;
    }

    void register(Routes routes) {
        SectionRoutes rules = new SectionRoutes(config.rules, ID)
                .keys(KEYS)
                .type(NODE_AFFINITY, NODE_KEYS)
                .type("resource-affinity", Schema.of("affinity!:positive|negative"))
                .updateTakes("digest:string(..64) delete:pve-configid-list type!" + TYPES)
                .duplicate("HA rule '%s' already defined")
                .locked(HaConfig.LOCK, "%s ha rule failed")
                .onCreate(this::store)
                .onUpdate(this::store)
                .onRead((call, id, rule) -> {
                    if (rule.has("nodes")) {
                        rule.put("strict", rule.path("strict").asInt());
                    }
                });
        HaConfig.reading(routes.get(ALL)).takes("type" + TYPES).returns(rules::list);
        HaConfig.reading(routes.get(ONE)).takes(ID).returns(rules::read);
        HaConfig.writing(routes.post(ALL)).takes(rules.createSchema()).does(onceMigrated("create", rules::create));
        HaConfig.writing(routes.put(ONE)).takes(rules.updateSchema()).does(onceMigrated("update", rules::update));
        HaConfig.writing(routes.delete(ONE)).takes(ID).does(call -> {
            if (config.rules.has(call.text("rule"))) {
                rules.delete(call);
            }
        });
    }

    private Consumer<Call> onceMigrated(String verb, Consumer<Call> write) {
        return call -> {
            ApiError.failIf(
                    !config.groupsMigrated(), "cannot " + verb + " ha rule: ha groups have not been migrated yet");
            write.accept(call);
        };
    }

    private void store(Call call, String id, ObjectNode rule) {
        // disable=0 is dropped before the merge, so only delete=disable switches a rule back on.
        if (!call.flag("disable", true)) {
            rule.remove("disable");
            if (config.rules.has(id) && config.rules.get(id).has("disable")) {
                rule.put("disable", 1);
            }
        }
        if (call.has("resources")) {
            rule.put("resources", known(call.list("resources"), "resource", "unmanaged", config.resources::has));
        }
        if (call.has("nodes")) {
            List<String> nodes = call.list("nodes").stream()
                    .map(node -> node.replaceFirst(":0+$", ""))
                    .toList();
            Predicate<String> exists = node -> Cluster.NODES.contains(node.replaceFirst(":.*", ""));
            rule.put("nodes", known(nodes, "node", "non-existent", exists));
        }

        conflict(id, rule).ifPresent(text -> {
            throw ApiError.parameter("resources", text);
        });
    }

    /** The names as they are stored, if all of them pass the test. */
    private static String known(List<String> names, String noun, String fault, Predicate<String> test) {
        ApiError.failIf(names.isEmpty(), "no " + noun + "s were specified");
        String unknown = names.stream().filter(test.negate()).sorted().collect(Collectors.joining(", "));
        ApiError.failIf(!unknown.isEmpty(), "cannot use " + fault + " " + noun + "(s) " + unknown + ".");
        return String.join(",", new TreeSet<>(names));
    }

    /** Proxmox's checks among rules of one type. Those between the two types are not modelled. */
    private Optional<String> conflict(String id, ObjectNode rule) {
        List<String> own = Json.list(rule.path("resources"));
        String affinity = rule.path("affinity").asText();
        if (rule.has("disable")) {
            return Optional.empty();
        } else if (!affinity.isEmpty() && own.size() < 2) {
            return Optional.of("rule is ineffective as there are less than two resources");
        } else if (affinity.equals("negative") && own.size() > Cluster.NODES.size()) {
            return Optional.of("rule defines more resources than available nodes");
        }
        return config.rules.all().entrySet().stream()
                .filter(other -> !other.getKey().equals(id))
                .map(Map.Entry::getValue)
                .filter(other -> !other.has("disable") && other.get("type").equals(rule.get("type")))
                .flatMap(other -> conflict(own, affinity, other).stream())
                .findFirst();
    }

    private static Optional<String> conflict(List<String> own, String affinity, ObjectNode other) {
        List<String> shared = Json.list(other.path("resources")).stream()
                .filter(own::contains)
                .toList();
        if (affinity.isEmpty()) {
            return shared.stream()
                    .findFirst()
                    .map(sid -> "resource '" + sid + "' is already used in another node affinity rule");
        }
        return Optional.of(other.path("affinity").asText())
                .filter(opposite -> shared.size() > 1 && !opposite.equals(affinity))
                .map(opposite -> "rule shares two or more resources with a " + opposite + " resource affinity rule");
    }
}
