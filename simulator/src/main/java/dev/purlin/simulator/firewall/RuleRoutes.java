package dev.purlin.simulator.firewall;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Digest;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import java.util.List;
import java.util.TreeMap;

/** One list of rules: a file's own, or a security group's. */
record RuleRoutes(Scope scope, boolean inGroup) {
    private static final Schema RULE = Notation.schema("""
            type!:in|out|forward|group action!:name(2..20) enable:int(0..) pos:int(0..) macro:string(..128)
            iface:pve-iface(2..20) source:addresses(..512) dest:addresses(..512) sport:ports dport:ports-or-icmp
            proto:protocol icmp-type:icmp log:level comment
            """ + Notation.DIGEST);
    private static final Schema POSITION = Schema.of("pos!:int(0..)");
    private static final List<String> IN_GROUP_LINE = List.of("type", "action", "enable", "iface", "comment");

    void register(Routes routes) {
        String list = inGroup ? "/groups/{group}" : "/rules";
        String item = list + "/{pos}";
        scope.read(routes, list).returns(this::shown);
        // The position is echoed from the path, so here it is text.
        scope.read(routes, item)
                .takes(POSITION)
                .returns(call -> shown(call).get(position(call)).put("pos", call.text("pos")));
        // A new rule goes to the top, whatever pos and digest say.
        scope.write(routes, "POST", list, RULE, call -> rules(call).add(0, edited(Json.object("enable", 0), call)));
        scope.write(
                routes,
                "PUT",
                item,
                RULE.optional().and(POSITION).and("moveto:int(0..) delete:pve-configid-list"),
                this::update);
        scope.write(
                routes,
                "DELETE",
                item,
                POSITION.and(Notation.DIGEST),
                call -> rules(call).remove(guarded(call)));
    }

    private List<ObjectNode> rules(Call call) {
        return inGroup ? SectionLists.GROUPS.section(scope, call).items : scope.file(call).rules;
    }

    private List<ObjectNode> shown(Call call) {
        List<ObjectNode> shown = parsed(call);
        String digest = digest(shown);
        for (int pos = 0; pos < shown.size(); pos++) {
            shown.get(pos).put("digest", digest).put("pos", pos);
        }
        return shown;
    }

    /** The rules with what Proxmox finds when it reads their lines. */
    private List<ObjectNode> parsed(Call call) {
        return rules(call).stream()
                .map(rule -> rule.deepCopy().<ObjectNode>setAll(new RuleCheck(scope, inGroup, call, rule).findings()))
                .toList();
    }

    /** Exactly Proxmox's, since a client may work it out for itself. The errors of a rule do not count. */
    private static String digest(List<ObjectNode> rules) {
        var text = new StringBuilder();
        for (ObjectNode rule : rules) {
            var values = new TreeMap<String, String>();
            rule.forEachEntry((key, value) -> values.put(key, value.asText()));
            values.remove("errors");
            values.forEach(
                    (key, value) -> text.append(key).append(':').append(value).append('\n'));
        }
        return Digest.of(text);
    }

    private int position(Call call) {
        ApiError.failIf(call.number("pos", 0) >= rules(call).size(), "no rule at position " + call.text("pos"));
        return (int) call.number("pos", 0);
    }

    private int guarded(Call call) {
        call.checkDigest(digest(parsed(call)));
        return position(call);
    }

    private void update(Call call) {
        List<ObjectNode> rules = rules(call);
        int from = guarded(call);
        int before = (int) Math.min(call.number("moveto", from), rules.size());
        if (before == from) {
            rules.set(from, edited(rules.get(from).deepCopy(), call));
        } else {
            ObjectNode moved = rules.remove(from);
            rules.add(before > from ? before - 1 : before, moved);
        }
    }

    private ObjectNode edited(ObjectNode rule, Call call) {
        call.options("pos", "moveto").forEachEntry((key, value) -> {
            if (value.asText().matches(value.isTextual() ? "[-0]?" : "")) {
                rule.remove(key);
            } else {
                rule.set(key, value);
            }
        });
        for (String key : call.list("delete")) {
            ApiError.refuseIf(!RULE.has(key), "delete", "no such property ('" + key + "')");
            ApiError.refuseIf(key.matches("type|action"), "delete", "unable to delete required property '" + key + "'");
            rule.remove(key);
        }
        new RuleCheck(scope, inGroup, call, rule).refuseIfFaulty();
        return reread(rule);
    }

    /** The rule as it comes back from its line in the file. */
    private static ObjectNode reread(ObjectNode rule) {
        Macro.find(rule.path("macro").asText()).ifPresent(macro -> rule.put("macro", macro.name()));
        rule.put("enable", Math.min(rule.path("enable").asInt(1), 1));
        String comment = Ruleset.comment(rule.path("comment").asText());
        rule.remove("comment");
        rule.setAll(Json.object("comment", comment));
        return rule.path("type").asText().equals("group") ? rule.retain(IN_GROUP_LINE) : rule;
    }
}
