package dev.purlin.proxmox.firewall;

import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Delete;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Plan;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Step;
import dev.purlin.kit.Update;
import dev.purlin.kit.Words;
import dev.purlin.proxmox.client.Proxmox;
import java.util.List;
import java.util.Optional;

/** The lifecycle of {@link Rules}. */
final class RuleSets extends Scoped<Rules> {
    RuleSets(Proxmox proxmox) {
        super(proxmox);
    }

    @Override
    public Plan planCreate(Create<Rules> create) {
        Rules declared = create.declared();
        Scope scope = declared.scope();
        if (!create.problems().isKnown("")) {
            return Plan.of();
        }
        List<Rule> live = rules(scope).read();
        String found = scope + " has " + Words.count(live.size(), "firewall rule") + " already";
        // Rules that are all among the declared ones come from an interrupted run or a renamed resource.
        if (!RulePlan.without(Line.of(live), Line.of(declared.rules())).isEmpty()) {
            create.meets(Existing.refused(
                    found + ", and this resource manages the whole list", "import it by the ID " + scope.importId()));
        } else if (!live.isEmpty()) {
            create.meets(Existing.takenOver(found + ", all of them declared, which are taken over"));
        }
        Step writing = rules(scope).writing(live, declared.rules(), declared, create);
        return Plan.of(Step.of(writing.summary(), () -> {
                    create.exists(id(scope));
                    writing.action().run();
                })
                .needing(List.of(scope.existing(proxmox, create))));
    }

    @Override
    Optional<Rules> find(Scope scope, Rules known) {
        return Optional.of(new Rules(scope, rules(scope).read()));
    }

    @Override
    Plan planUpdate(Update<Rules> update, Scope scope) {
        List<Rule> live = rules(scope).read();
        Rules wanted = update.onto(new Rules(scope, live));
        return Plan.of(rules(scope).writing(live, wanted.rules(), wanted, update));
    }

    @Override
    public List<Address> addresses(Ref<Rules> ref) {
        return List.of(ref.known().scope().address("rules"));
    }

    @Override
    public Plan planDelete(Delete<Rules> delete) {
        return Plan.of(Step.of("deleting the rules", () -> delete(delete.ref().known())));
    }

    private void delete(Rules known) {
        List<Line> left = rules(known.scope()).keepOnly(live -> RulePlan.without(live, Line.of(known.rules())));
        if (!left.isEmpty()) {
            Operation.warn(known.scope() + " keeps " + Words.count(left.size(), "firewall rule")
                    + " that Pulumi did not write");
        }
    }

    @Override
    public Ref<Rules> locate(Ref<Rules> given) {
        Scope scope = Scope.parse(given.id())
                .orElseThrow(() -> new ProviderException(
                        "the ID must be cluster, node/<node>, vm/<node>/<id> or container/<node>/<id>"));
        return scope.into(given).withId(id(scope));
    }

    @Override
    public List<Listed> list() {
        return Scope.all(proxmox)
                .filter(scope -> !rules(scope).read().isEmpty())
                .map(scope -> new Listed(scope.importId(), scope.label()))
                .toList();
    }

    private static String id(Scope scope) {
        return scope.hashedId("rule", "rules");
    }

    private RuleList rules(Scope scope) {
        return new RuleList(proxmox, scope.at(proxmox, "rules"));
    }
}
