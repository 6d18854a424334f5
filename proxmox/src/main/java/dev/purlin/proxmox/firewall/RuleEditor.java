package dev.purlin.proxmox.firewall;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.request.RequestFailure.Fate;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Sha1;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;

/**
 * Makes edits to a list of rules. Rules have only positions, so each edit carries the digest of the whole list. That is
 * worked out here from the last read and the edits since; a wrong one fails as any stale one does, and costs a read.
 */
final class RuleEditor {
    private final Proxmox proxmox;
    private final Endpoint endpoint;
    private List<Line> expected;

    /** The rules as Proxmox holds them, while they are known. It adds to a new one what only a read shows. */
    private Optional<List<ObjectNode>> stored = Optional.empty();

    private String digest = "";

    RuleEditor(Proxmox proxmox, Endpoint endpoint, List<Line> live) {
        this.proxmox = proxmox;
        this.endpoint = endpoint;
        this.expected = live;
    }

    /** The list with the edits that are known to be made. */
    List<Line> expected() {
        return expected;
    }

    /** Stops when someone else has changed the list, and then returns it as it is. */
    Optional<List<Line>> apply(List<RulePlan.Edit> edits) {
        for (RulePlan.Edit edit : edits) {
            var again = new AtomicBoolean();
            Optional<List<Line>> found =
                    proxmox.requests().repeat(() -> attempt(edit, again.getAndSet(true)), Fate.STALE, Fate.UNCERTAIN);
            if (found.isPresent()) {
                return found;
            }
            expected = edit.after();
        }
        return edits.isEmpty() ? Optional.empty() : Optional.of(read()).filter(live -> !live.equals(expected));
    }

    /** An edit that may not have arrived is sent again only if nothing has changed. */
    private Optional<List<Line>> attempt(RulePlan.Edit edit, boolean again) {
        if (again || (edit.position().isPresent() && stored.isEmpty())) {
            List<Line> live = read();
            if (!live.equals(expected)) {
                return Optional.of(live).filter(other -> !(again && other.equals(edit.after())));
            }
        }
        if (edit.position().isEmpty()) {
            // Proxmox puts a new rule at the top, and checks no digest.
            endpoint.post(edit.params());
            stored = Optional.empty();
        } else {
            endpoint.at(edit.position().get())
                    .sendOnce(edit.method(), Params.of("digest", digest).and(edit.params()));
            follow(edit, stored.orElseThrow());
        }
        return Optional.empty();
    }

    private List<Line> read() {
        JsonNode reply = endpoint.get();
        List<Line> lines = Line.of(reply.valueStream().map(Rule::decode).toList());
        digest = reply.path(0).path("digest").asText();
        stored = Optional.of(new ArrayList<>(reply.valueStream()
                .map(rule -> ((ObjectNode) rule).remove(List.of("digest", "pos")))
                .toList()));
        return lines;
    }

    private void follow(RulePlan.Edit edit, List<ObjectNode> rules) {
        int from = edit.position().orElseThrow();
        ObjectNode rule = rules.remove(from);
        Params params = edit.params();
        if (!edit.method().equals("DELETE")) {
            int before = params.get("moveto").map(Integer::parseInt).orElse(from);
            rules.add(before > from ? before - 1 : before, rule);
            params.names().forEach(name -> rule.put(name, params.get(name).orElseThrow()));
            rule.remove(params.unsetNames()).remove("moveto");
        }
        digest = digestOf(rules);
    }

    /** Proxmox digests one line for each plain value of each rule, in the order of their names. */
    static String digestOf(List<ObjectNode> rules) {
        return Sha1.of(rules.stream()
                .flatMap(rule -> rule.propertyStream().sorted(Map.Entry.comparingByKey()))
                .filter(field -> field.getValue().isValueNode())
                .map(field -> field.getKey() + ":" + field.getValue().asText() + "\n")
                .collect(Collectors.joining()));
    }
}
