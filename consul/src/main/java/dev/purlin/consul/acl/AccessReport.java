package dev.purlin.consul.acl;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.purlin.consul.acl.Holder.Grant;
import dev.purlin.consul.acl.Holder.Source;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.rules.Access;
import dev.purlin.consul.rules.Level;
import dev.purlin.consul.rules.Policy;
import dev.purlin.consul.rules.Selector;
import dev.purlin.kit.AccessLines;
import dev.purlin.kit.AccessLines.Shift;
import dev.purlin.kit.Effect;
import dev.purlin.kit.Look;
import dev.purlin.kit.Words;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares the effective access of holders before and after an edit of the graph. */
final class AccessReport {
    private static final String MANAGEMENT = "00000000-0000-0000-0000-000000000001";

    /** Each policy is one more request. */
    private static final int MOST_POLICIES = 200;

    private static final Set<String> OF_IDENTITIES = Set.of("service", "node", Selector.INTENTION);
    private static final Grant ALL = Grant.of(Source.OPAQUE, "global-management");

    /** A holder with the rules that it has from all its sources. */
    private record Standing(String label, Set<Grant> grants) {}

    private record Sides(Optional<Set<Grant>> before, Optional<Set<Grant>> after) {}

    private final Consul consul;
    private final AclGraph graph;
    private final Look look;
    private final AccessLines lines = new AccessLines();
    private final Map<String, Policy> parsed = new HashMap<>();
    private final Map<Sides, List<Shift>> compared = new HashMap<>();
    private int read;

    AccessReport(Consul consul, AclGraph graph, Look look) {
        this.consul = consul;
        this.graph = graph;
        this.look = look;
    }

    List<Effect> effects() {
        return lines.effects();
    }

    /** For an edit of a policy or a role. A role that nobody has is reported in its own right. */
    void compare(Grant edited, Runnable edit) {
        var callers = new HashMap<String, String>();
        var held = new HashSet<String>();
        Set<String> roles = edited.type() == Source.ROLE
                ? Set.of(edited.text())
                : Set.copyOf(
                        Maps.filterValues(graph.roles, role -> role.grants().contains(edited))
                                .keySet());
        graph.callers.forEach((key, caller) -> {
            List<String> through = caller.grants().stream()
                    .filter(grant -> grant.type() == Source.ROLE && roles.contains(grant.text()))
                    .map(Grant::text)
                    .toList();
            held.addAll(through);
            if (!through.isEmpty() || caller.grants().contains(edited)) {
                callers.put(
                        key,
                        through.stream()
                                .map(graph.roles::get)
                                .filter(Objects::nonNull)
                                .map(role -> " (through " + role.label() + ")")
                                .sorted()
                                .findFirst()
                                .orElse(""));
            }
        });
        Runnable reportCallers = watch(graph.callers, callers);
        Runnable reportRoles =
                watch(graph.roles, Maps.toMap(Sets.difference(roles, held), key -> " (which no token has)"));
        edit.run();
        reportCallers.run();
        reportRoles.run();
    }

    void compareCaller(String key, Runnable edit) {
        Runnable report = watch(graph.callers, Map.of(key, ""));
        edit.run();
        report.run();
    }

    void unknownRules(Grant policy) {
        Predicate<Holder> holds = holder -> holder.grants().contains(policy);
        List<String> labels = graph.callers.values().stream()
                .filter(holds.or(caller -> roles(caller).anyMatch(holds)))
                .map(Holder::label)
                .sorted()
                .toList();
        if (!labels.isEmpty()) {
            lines.note("the rules are not known yet; they apply to " + Words.some(labels));
        }
    }

    /** Takes the holders as they are now; the result compares them with that. */
    private Runnable watch(Map<String, Holder> holders, Map<String, String> remarks) {
        var before = new HashMap<String, Optional<Standing>>();
        for (String key : remarks.keySet()) {
            Optional<Holder> holder = Optional.ofNullable(holders.get(key));
            long unread = holder.stream()
                    .flatMap(this::sources)
                    .filter(grant -> grant.type() == Source.POLICY && !graph.isRead(grant.text()))
                    .count();
            if (unread > 0 && read + unread > MOST_POLICIES) {
                lines.skip();
            } else {
                read += (int) unread;
                before.put(key, holder.map(this::standing));
            }
        }
        return () -> before.forEach((key, old) -> {
            Optional<Standing> now = Optional.ofNullable(holders.get(key)).map(this::standing);
            List<Shift> shifts = compared.computeIfAbsent(
                    narrowed(old.map(Standing::grants), now.map(Standing::grants)), this::shifts);
            old.or(() -> now).ifPresent(holder -> lines.add(holder.label() + remarks.get(key), old.isEmpty(), shifts));
        });
    }

    /** Without the identities where they cannot matter, so that tokens which differ only in those are judged once. */
    private Sides narrowed(Optional<Set<Grant>> before, Optional<Set<Grant>> after) {
        boolean matter = Sets.symmetricDifference(before.orElse(Set.of()), after.orElse(Set.of())).stream()
                .filter(Grant::hasRules)
                .flatMap(grant -> parse(grant).rules().keySet().stream())
                .anyMatch(selector -> OF_IDENTITIES.contains(selector.kind()));
        UnaryOperator<Set<Grant>> kept = grants -> grants.stream()
                .filter(grant -> matter || grant.type() != Source.IDENTITY)
                .collect(Collectors.toSet());
        return new Sides(before.map(kept), after.map(kept));
    }

    private Stream<Holder> roles(Holder holder) {
        return holder.grants().stream()
                .filter(grant -> grant.type() == Source.ROLE)
                .map(grant -> graph.roles.get(grant.text()))
                .filter(Objects::nonNull);
    }

    private Stream<Grant> sources(Holder holder) {
        return Stream.concat(Stream.of(holder), roles(holder))
                .flatMap(one -> one.grants().stream())
                .filter(grant -> grant.type() != Source.ROLE);
    }

    private Standing standing(Holder holder) {
        return new Standing(
                holder.label(),
                sources(holder)
                        .flatMap(grant -> grant.type() != Source.POLICY
                                ? Stream.of(grant)
                                : Stream.concat(
                                        graph
                                                .policy(grant.text())
                                                .map(policy -> new Grant(
                                                        Source.RULES,
                                                        policy.rules().orElse(""),
                                                        policy.datacenters()))
                                                .stream(),
                                        Stream.of(ALL)
                                                .filter(all -> grant.text().equals(MANAGEMENT))))
                        .collect(Collectors.toSet()));
    }

    private List<Shift> shifts(Sides sides) {
        Set<Grant> before = sides.before().orElse(Set.of());
        Set<Grant> after = sides.after().orElse(Set.of());
        if (before.contains(ALL) != after.contains(ALL)) {
            return List.of(new Shift(after.contains(ALL), ALL.text(), after.contains(ALL)));
        }
        var shifts = new LinkedHashSet<>(shiftsIn(consul.datacenter(), sides));
        Set<Shift> here = Set.copyOf(shifts);
        Sets.union(before, after).stream()
                .flatMap(grant -> grant.datacenters().stream())
                .distinct()
                .sorted()
                .forEach(datacenter -> shiftsIn(datacenter, sides).stream()
                        .filter(shift -> !here.contains(shift))
                        .forEach(shift -> shifts.add(
                                new Shift(shift.gains(), shift.what() + " in " + datacenter, shift.grave()))));
        Sets.symmetricDifference(before, after).stream()
                .filter(grant -> grant.type() == Source.OPAQUE)
                .forEach(grant ->
                        shifts.add(new Shift(after.contains(grant), "what " + grant.text() + " allows", false)));
        return List.copyOf(shifts);
    }

    private List<Shift> shiftsIn(String datacenter, Sides sides) {
        Access before = access(sides.before(), datacenter);
        Access after = access(sides.after(), datacenter);
        Set<Selector> secret = Stream.of(sides.before(), sides.after())
                .flatMap(Optional::stream)
                .flatMap(Set::stream)
                .filter(grant -> grant.type() == Source.RULES && look.isSecret(grant.text()))
                .flatMap(grant -> parse(grant).rules().keySet().stream())
                .collect(Collectors.toSet());
        return Sets.union(before.selectors(), after.selectors()).stream()
                .filter(selector -> before.on(selector) != after.on(selector))
                .map(selector -> {
                    Level from = before.on(selector);
                    Level to = after.on(selector);
                    boolean gains = to.compareTo(from) > 0;
                    boolean grave = gains && to == Level.WRITE && selector.equals(Selector.ACL);
                    String what = grave
                            ? "acl:write"
                            : secret.contains(selector)
                                    ? "access by secret rules"
                                    : (gains ? to : from).word() + " on " + selector
                                            + (gains || to == Level.DENY ? "" : " (keeping " + to.word() + ")");
                    return new Shift(gains, what, grave);
                })
                .distinct()
                .sorted(Comparator.comparing(Shift::what))
                .toList();
    }

    /** A holder that does not exist has nothing, whatever the default. */
    private Access access(Optional<Set<Grant>> grants, String datacenter) {
        JsonNode config = consul.agent().path("DebugConfig");
        String usual = config.at("/ACLResolverSettings/ACLDefaultPolicy")
                .asText(config.path("ACLDefaultPolicy").asText());
        return new Access(
                grants.stream()
                        .flatMap(Set::stream)
                        .filter(grant -> grant.hasRules()
                                && (grant.datacenters().isEmpty()
                                        || grant.datacenters().contains(datacenter)))
                        .map(this::parse)
                        .toList(),
                grants.isPresent() && usual.equals("allow"));
    }

    private Policy parse(Grant rules) {
        return parsed.computeIfAbsent(rules.text(), Policy::parse);
    }
}
