package dev.purlin.proxmox.firewall;

import dev.purlin.kit.Create;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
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
    public String create(Create<Rules> create) {
        Rules declared = create.declared();
        Scope scope = declared.scope();
        scope.requireExists(proxmox);
        RuleList.Snapshot live = rules(scope).read();
        if (!live.rules().isEmpty()) {
            throw new ProviderException(scope + " has "
                    + Words.count(live.rules().size(), "firewall rule")
                    + " already, and this resource manages the whole list; import it by the ID " + scope.importId());
        }
        create.exists(id(scope));
        create.reached(new Rules(scope, List.of()));
        rules(scope).write(live, declared, declared.rules(), create);
        return id(scope);
    }

    @Override
    Optional<Rules> find(Scope scope, Rules known) {
        return Optional.of(new Rules(scope, rules(scope).read().rules()));
    }

    @Override
    public void update(Update<Rules> update) {
        Scope scope = target(update);
        RuleList.Snapshot live = rules(scope).read();
        Rules wanted = update.onto(new Rules(scope, live.rules()));
        rules(scope).write(live, wanted, wanted.rules(), update);
    }

    @Override
    public void delete(Ref<Rules> ref) {
        Rules known = ref.known();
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
                .filter(scope -> !rules(scope).read().rules().isEmpty())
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
