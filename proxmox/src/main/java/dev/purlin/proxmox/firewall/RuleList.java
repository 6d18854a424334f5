package dev.purlin.proxmox.firewall;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Step;
import dev.purlin.kit.Update;
import dev.purlin.kit.Words;
import dev.purlin.kit.Write;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A list of rules on the server. */
record RuleList(Proxmox proxmox, Endpoint endpoint) {
    List<Rule> read() {
        return endpoint.get().valueStream().map(Rule::decode).toList();
    }

    /** The step that writes the rules of a resource which is being created or updated. */
    <R extends Record> Step writing(List<Rule> live, List<Rule> rules, R wanted, Write<R> write) {
        List<RulePlan.Edit> edits = RulePlan.between(Line.of(live), Line.of(rules));
        return Step.of("editing the firewall rules", () -> {
            var editor = new RuleEditor(proxmox, endpoint, Line.of(live));
            Supplier<R> reached = () -> Records.with(wanted, "rules", Line.rules(editor.expected()));
            Optional<List<Line>> found;
            try {
                found = editor.apply(edits);
            } catch (ProviderException e) {
                write.reached(reached.get());
                throw e;
            }
            if (found.isPresent()) {
                // The rival's rules stay out of the state, or the next run would remove them unasked.
                write.observed(reached.get());
                throw interrupted(write, found.get());
            }
        });
    }

    private static ProviderException interrupted(Write<?> write, List<Line> found) {
        String holds = ". Some of ours are written, and the list now holds " + Words.count(found.size(), "rule") + ": "
                + Words.some(found);
        if (!(write instanceof Update<?> update)) {
            return new ProviderException("someone else changed the rules while they were being written;"
                    + " run `pulumi up --refresh` to see the change and accept it" + holds);
        }
        try {
            update.overwrites(List.of("rules"));
            return ProxmoxException.stale(
                    "someone else keeps changing the rules; try again when they have finished" + holds);
        } catch (ProviderException refusal) {
            return new ProviderException(refusal.getMessage() + holds, refusal);
        }
    }

    /** Deletes all but the rules that the function picks from the live ones, and returns those. */
    List<Line> keepOnly(UnaryOperator<List<Line>> kept) {
        List<Line> live = Line.of(read());
        List<Line> wanted = kept.apply(live);
        if (new RuleEditor(proxmox, endpoint, live)
                .apply(RulePlan.between(live, wanted))
                .isPresent()) {
            throw ProxmoxException.stale("someone else keeps changing the rules; try again when they have finished");
        }
        return wanted;
    }
}
