package dev.purlin.proxmox.firewall;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Update;
import dev.purlin.kit.Write;
import dev.purlin.kit.http.Retry;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A list of rules on the server. Rules have only positions, so the list is read again after each edit. */
record RuleList(Proxmox proxmox, Endpoint endpoint) {
    private static final int MOST_INTERRUPTIONS = 5;

    /** The list at one moment. Each rule of the reply carries the digest of them all. */
    record Snapshot(List<Rule> rules, JsonNode guard) {
        List<Line> lines() {
            return Line.of(rules);
        }
    }

    Snapshot read() {
        JsonNode reply = endpoint.get();
        return new Snapshot(reply.valueStream().map(Rule::decode).toList(), reply.path(0));
    }

    /** Writes the rules of a resource that is being created or updated, reporting each step as its state. */
    <R extends Record> void write(Snapshot live, R wanted, List<Rule> rules, Write<R> write) {
        edit(live, unused -> Line.of(rules), reached -> write.reached(Records.with(wanted, "rules", reached)), () -> {
            if (!(write instanceof Update<R> update)) {
                throw new ProviderException("someone else changed the rules while they were being written;"
                        + " run `pulumi up --refresh` to see the change and accept it");
            }
            update.overwrites(List.of("rules"));
        });
    }

    /** Deletes all but the rules that the function picks from the live ones, and returns those. */
    List<Line> keepOnly(UnaryOperator<List<Line>> kept) {
        return edit(read(), kept, reached -> {}, () -> {});
    }

    private List<Line> edit(
            Snapshot start, UnaryOperator<List<Line>> goal, Consumer<List<Rule>> reached, Runnable interrupted) {
        Snapshot live = start;
        var plan = new ArrayDeque<>(RulePlan.between(live.lines(), goal.apply(live.lines())));
        int interruptions = 0;
        while (!plan.isEmpty()) {
            RulePlan.Edit edit = plan.remove();
            live = apply(edit, live, () -> reached.accept(Line.rules(edit.after())));
            if (live.lines().equals(edit.after())) {
                reached.accept(live.rules());
                continue;
            }
            interrupted.run();
            if (++interruptions > MOST_INTERRUPTIONS) {
                throw new ProviderException("someone else keeps changing the rules; try again when they have finished");
            }
            plan = new ArrayDeque<>(RulePlan.between(live.lines(), goal.apply(live.lines())));
        }
        return live.lines();
    }

    /** Returns the list after the edit. An edit that may not have arrived is sent again only if nothing has changed. */
    private Snapshot apply(RulePlan.Edit edit, Snapshot before, Runnable accepted) {
        Endpoint target = edit.position().map(position -> endpoint.at(position)).orElse(endpoint);
        var retry = new Retry();
        Snapshot live = before;
        while (true) {
            try {
                target.sendOnce(edit.method(), edit.params().guardedBy(live.guard()));
                accepted.run();
                break;
            } catch (ProxmoxException e) {
                if (!e.is(ProxmoxException.Kind.STALE, ProxmoxException.Kind.UNCERTAIN)
                        || !retry.pause(proxmox.retryBudget(), "checking whether Proxmox VE acted")) {
                    throw e;
                }
            }
            live = read();
            if (!live.lines().equals(before.lines())) {
                return live;
            }
        }
        return read();
    }
}
