package dev.purlin.consul.acl;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.consul.acl.Holder.Grant;
import dev.purlin.consul.acl.Holder.Source;
import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.ConsulException;
import dev.purlin.kit.Change;
import dev.purlin.kit.Effect;
import dev.purlin.kit.Ref;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes one change of a preview in the {@link AclGraph}, and says who gains and loses by it. */
final class AccessReview {
    private final AclGraph graph;
    private final Change<?> change;
    private final AccessReport report;

    private AccessReview(Consul consul, AclGraph graph, Change<?> change) {
        this.graph = graph;
        this.change = change;
        this.report = new AccessReport(consul, graph, change.look());
    }

    static List<Effect> of(Consul root, Change<? extends Record> change) {
        Optional<Record> before = change.before().map(Ref::known);
        Optional<Record> after = change.after().map(Record.class::cast);
        Record either = after.or(() -> before).orElseThrow();
        if (before.map(AccessReview::bearingOnAccess).equals(after.map(AccessReview::bearingOnAccess))
                && change.problems().isKnown("")) {
            return List.of();
        }
        Consul consul = root.in(either);
        AclGraph graph = consul.once("ACL graph in " + consul.scope(), () -> new AclGraph(consul, change.look()));
        AtomicBoolean refused = consul.once("ACL lists refused", AtomicBoolean::new);
        try {
            return refused.get()
                    ? List.of()
                    : consul.turns()
                            .take(
                                    "access review",
                                    () -> new AccessReview(consul, graph, change).review(either, before, after));
        } catch (ConsulException e) {
            if (e.kind() != ConsulException.Kind.DENIED) {
                throw e;
            }
            return refused.getAndSet(true)
                    ? List.of()
                    : List.of(Effect.Kind.NOTES_ACCESS.saying(
                            "the preview cannot say who gains or loses access, since listing tokens takes acl:read"));
        }
    }

    private static Value bearingOnAccess(Record resource) {
        return Records.toValue(resource).with("description", NULL);
    }

    private List<Effect> review(Record either, Optional<Record> before, Optional<Record> after) {
        if (either instanceof AclPolicy) {
            policy(before.map(AclPolicy.class::cast), after.map(AclPolicy.class::cast));
        } else if (either instanceof AclRole || either instanceof AclToken) {
            holder(either instanceof AclRole, before, after);
        } else if (either instanceof AclBindingRule) {
            bindingRule(after);
        } else if (either instanceof AclRolePolicyAttachment
                || either instanceof AclTokenPolicyAttachment
                || either instanceof AclTokenRoleAttachment) {
            attachment(either, before, after);
        }
        return report.effects();
    }

    /** Nobody on the server can hold what is yet to be made, so a create needs no list of tokens. */
    private void read() {
        if (change.before().isPresent()) {
            graph.readCallers();
        } else {
            graph.readNames();
        }
    }

    private String key(String name) {
        return change.before().map(Ref::id).orElse(name.toLowerCase(Locale.ROOT));
    }

    private void policy(Optional<AclPolicy> before, Optional<AclPolicy> after) {
        read();
        String key = key(after.map(AclPolicy::name).orElse(""));
        after.ifPresent(policy -> graph.name(Source.POLICY, policy.name(), key));
        if (!change.problems().isKnown("rules", "datacenters")) {
            report.unknownRules(Grant.of(Source.POLICY, key));
            return;
        }
        Optional<AclGraph.Document> live = graph.policy(key);
        // What the program leaves as it was stays as it is on the server.
        Optional<AclGraph.Document> next = after.map(policy -> new AclGraph.Document(
                policy.name(),
                live.filter(kept -> before.map(AclPolicy::rules).equals(Optional.of(policy.rules())))
                        .flatMap(AclGraph.Document::rules)
                        .or(() -> Optional.of(policy.rules())),
                policy.datacenters()));
        report.compare(
                Grant.of(Source.POLICY, key), () -> graph.policies.compute(key, (unused, old) -> next.orElse(null)));
    }

    private void holder(boolean isRole, Optional<Record> before, Optional<Record> after) {
        read();
        Value properties = Records.toValue(after.or(() -> before).orElseThrow());
        String name = properties.get(isRole ? "name" : "description").text();
        String accessor = properties.get("accessorId").text();
        String key = key(isRole ? name : accessor.isEmpty() ? UUID.randomUUID().toString() : accessor);
        Set<Grant> to = after.map(this::grants).orElse(Set.of());
        // A list that is not known yet may well keep all that it had.
        Set<Grant> from = change.problems()
                        .isKnown("policies", "roles", "serviceIdentities", "nodeIdentities", "templatedPolicies")
                ? before.map(this::grants).orElse(Set.of())
                : Set.of();
        if (isRole && after.isPresent()) {
            graph.name(Source.ROLE, name, key);
        }
        var fresh = new Holder(
                isRole || !name.isEmpty() ? graph.label(isRole ? "role" : "token", name, "?") : "the new token",
                Set.of());
        edit(isRole, key, live -> after.map(unused -> live.orElse(fresh).changed(from, to)));
    }

    private Set<Grant> grants(Record holder) {
        Value properties = Records.toValue(holder);
        return Stream.of(
                        properties.get("policies").items().stream().map(link -> graph.link(Source.POLICY, link.text())),
                        properties.get("roles").items().stream().map(link -> graph.link(Source.ROLE, link.text())),
                        Holder.identities(Codec.encode(holder)))
                .flatMap(grants -> grants)
                .collect(Collectors.toSet());
    }

    /** Another selector matches other logins, so the old ones lose all and the new ones gain all. */
    private void bindingRule(Optional<Record> after) {
        read();
        String key = key(UUID.randomUUID().toString());
        Optional<Holder> next = after.map(rule -> graph.logins(Codec.encode(rule)));
        if (change.problems().isKnown("")) {
            edit(
                    false,
                    key,
                    live -> live.filter(old ->
                            next.filter(now -> now.label().equals(old.label())).isPresent()));
            edit(false, key, live -> next);
        }
    }

    /** The two properties of an attachment are its parent and its target. */
    private void attachment(Record either, Optional<Record> before, Optional<Record> after) {
        graph.readCallers();
        boolean toRole = either instanceof AclRolePolicyAttachment;
        Source type = either instanceof AclTokenRoleAttachment ? Source.ROLE : Source.POLICY;
        Function<Record, List<String>> ends = link -> Records.toValue(link).fields().values().stream()
                .map(Value::text)
                .toList();
        BiFunction<Optional<Record>, String, Set<Grant>> on = (side, parent) -> side.map(ends)
                .filter(link -> link.get(0).equals(parent))
                .map(link -> Set.of(graph.link(type, link.get(1))))
                .orElse(Set.of());
        Stream.concat(before.filter(old -> change.problems().isKnown("")).stream(), after.stream())
                .map(link -> ends.apply(link).get(0))
                .distinct()
                .forEach(parent -> edit(
                        toRole,
                        parent.toLowerCase(Locale.ROOT),
                        live -> live.map(holder -> holder.changed(
                                change.problems().isKnown("") ? on.apply(before, parent) : Set.of(),
                                on.apply(after, parent)))));
    }

    private void edit(boolean isRole, String key, UnaryOperator<Optional<Holder>> edit) {
        Map<String, Holder> holders = isRole ? graph.roles : graph.callers;
        Runnable apply = () -> holders.compute(
                key, (unused, live) -> edit.apply(Optional.ofNullable(live)).orElse(null));
        if (isRole) {
            report.compare(Grant.of(Source.ROLE, key), apply);
        } else {
            report.compareCaller(key, apply);
        }
    }
}
