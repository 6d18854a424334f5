package dev.purlin.simulator.ha;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.FileText;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.SectionRoutes;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** {@code /cluster/ha/rules}, new in version 9. */
final class HaRuleRoutes {
    private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");
    private static final String ALL = "/cluster/ha/rules";
    private static final String ONE = ALL + "/{rule}";
    private static final String ID = "rule!:pve-configid";
    private static final String NODE_AFFINITY = "node-affinity";
    private static final String TYPES = ":node-affinity|resource-affinity";
    private static final Schema KEYS =
            HaConfig.schema("resources!:pve-ha-resource-id-list disable:bool comment:string(..4096)");
    private static final Schema NODE_KEYS = HaConfig.schema("nodes!:pve-ha-node-list strict:bool");

    private final HaConfig config;
    private int created;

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
                .locked(HaConfig.LOCK, "")
                .onCreate((call, id, rule) -> store(call, id, rule.put("order", ++created)))
                .onUpdate(this::store)
                .onRead(this::describe);
        HaConfig.reading(routes.get(ALL))
                .takes("resource type" + TYPES)
                .returns(call -> rules.list(call).stream()
                        .filter(rule -> !call.has("resource")
                                || Json.list(rule.path("resources")).contains(call.text("resource")))
                        .sorted(Comparator.comparingInt(
                                rule -> rule.path("order").asInt())));
        HaConfig.reading(routes.get(ONE)).takes(ID).returns(rules::read);
        HaConfig.writing(routes.post(ALL)).takes(rules.createSchema()).does(call -> {
            checkMigrated("create");
            refuseWideComment(call);
            ApiError.prefixed("create ha rule failed", () -> rules.create(call));
        });
        HaConfig.writing(routes.put(ONE)).takes(rules.updateSchema()).does(call -> {
            checkMigrated("update");
            ApiError.prefixed("update HA rules failed", () -> {
                ApiError.failIf(
                        !config.rules.has(call.text("rule")), "HA rule '" + call.text("rule") + "' does not exist");
                refuseWideComment(call);
                rules.update(call);
            });
        });
        HaConfig.writing(routes.delete(ONE)).takes(ID).does(call -> {
            if (config.rules.has(call.text("rule"))) {
                ApiError.prefixed("delete ha rule failed", () -> rules.delete(call));
            }
        });
    }

    /** A comment is decoded as if it came from the file, so only ASCII without escapes arrives as it was sent. */
    private static String decoded(String comment) {
        String bytes = ESCAPE.matcher(comment)
                .replaceAll(
                        escape -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))));
        return FileText.ungarbled(bytes);
    }

    private static void refuseWideComment(Call call) {
        ApiError.failIf(
                FileText.isWide(call.find("comment").orElse("")),
                ApiError.at("Wide character", "ParseUtils.pm line 67"));
    }

    private void checkMigrated(String verb) {
        ApiError.failIf(!config.groupsMigrated(), "cannot " + verb + " ha rule: ha groups have not been migrated yet");
    }

    /** Adds the rule's place in the file, and what has become wrong with it since it was written. */
    private void describe(Call call, String id, ObjectNode rule) {
        int own = rule.path("order").asInt();
        rule.put(
                "order",
                config.rules.all().values().stream()
                        .filter(other -> other.path("order").asInt() <= own)
                        .count());
        List<String> faults = new Feasibility(config.rules, id, rule).faults();
        if (!faults.isEmpty()) {
            rule.set("errors", Json.object("resources", faults));
        }
    }

    private void store(Call call, String id, ObjectNode rule) {
        call.find("comment").ifPresent(comment -> rule.put("comment", decoded(comment)));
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

        List<String> faults = new Feasibility(config.rules, id, rule).faults();
        if (!faults.isEmpty()) {
            throw new ApiError(400, "Rule '" + id + "' is invalid.", Map.of("resources", String.join(", ", faults)));
        }
    }

    /** The names as they are stored, if all of them pass the test. */
    private static String known(List<String> names, String noun, String fault, Predicate<String> test) {
        ApiError.failIf(names.isEmpty(), "no " + noun + "s were specified");
        String unknown = names.stream().filter(test.negate()).sorted().collect(Collectors.joining(", "));
        ApiError.failIf(!unknown.isEmpty(), "cannot use " + fault + " " + noun + "(s) " + unknown + ".");
        return String.join(",", new TreeSet<>(names));
    }
}
