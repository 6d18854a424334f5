package dev.purlin.proxmox.firewall;

import dev.purlin.proxmox.client.Params;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/**
 * The edits that turn one list of rules into another. The firewall is live in between, so a new rule, which Proxmox
 * always puts at the top, stays disabled until it is in its place, and old rules go last.
 */
final class RulePlan {
    /** One request, and the list that it leaves. A new rule has no position. */
    record Edit(String method, Optional<Integer> position, Params params, List<Line> after) {}

    private static final int UNWANTED = -1;

    private final List<Line> wanted;
    private final List<Line> lines;
    /** For each of the lines, its index in the wanted list. */
    private final List<Integer> targets;

    private final List<Edit> edits = new ArrayList<>();

    private RulePlan(List<Line> live, List<Line> wanted) {
        this.wanted = wanted;
        this.lines = new ArrayList<>(live);
        this.targets = new ArrayList<>(Collections.nCopies(live.size(), UNWANTED));
        match(Line::equals);
        match(Line::isSameRule);
    }

    static List<Edit> between(List<Line> live, List<Line> wanted) {
        var plan = new RulePlan(live, wanted);
        plan.addMissing();
        Set<Integer> staying = plan.longestInOrder();
        for (int target = 0; target < wanted.size(); target++) {
            if (!staying.contains(target)) {
                plan.place(target);
            }
            plan.amend(target);
        }
        plan.removeUnwanted();
        return plan.edits;
    }

    /** The live lines that no line of the other list stands for. */
    static List<Line> without(List<Line> live, List<Line> others) {
        var plan = new RulePlan(live, others);
        return IntStream.range(0, live.size())
                .filter(i -> plan.targets.get(i) == UNWANTED)
                .mapToObj(live::get)
                .toList();
    }

    private void match(BiPredicate<Line, Line> alike) {
        for (int target = 0; target < wanted.size(); target++) {
            boolean open = !targets.contains(target);
            for (int i = 0; open && i < lines.size(); i++) {
                if (targets.get(i) == UNWANTED && alike.test(lines.get(i), wanted.get(target))) {
                    targets.set(i, target);
                    open = false;
                }
            }
        }
    }

    /** The last goes first, so that they end up in their order. Adding needs no position, and so no read in between. */
    private void addMissing() {
        for (int target = wanted.size() - 1; target >= 0; target--) {
            if (!targets.contains(target)) {
                Line line =
                        target == 0 ? wanted.get(target) : wanted.get(target).disabled();
                lines.add(0, line);
                targets.add(0, target);
                add("POST", Optional.empty(), line.params());
            }
        }
    }

    /** The most rules that are in the right order already, and so need not move. */
    private Set<Integer> longestInOrder() {
        var runs = new ArrayList<List<Integer>>(List.of(List.<Integer>of()));
        Comparator<List<Integer>> byLength = Comparator.comparingInt(List::size);
        targets.stream().filter(target -> target != UNWANTED).forEach(target -> {
            var run = new ArrayList<>(runs.stream()
                    .filter(earlier -> earlier.isEmpty() || earlier.get(earlier.size() - 1) < target)
                    .max(byLength)
                    .orElseThrow());
            run.add(target);
            runs.add(run);
        });
        return Set.copyOf(Collections.max(runs, byLength));
    }

    /** Puts the rule right after the one that precedes it. */
    private void place(int target) {

        int from = targets.indexOf(target);
        int before = target == 0 ? 0 : targets.indexOf(target - 1) + 1;
        if (from != before) {
            // Proxmox counts the destination before it takes the rule out.
            int to = before > from ? before - 1 : before;
            lines.add(to, lines.remove(from));
            targets.add(to, targets.remove(from));
            add("PUT", Optional.of(from), Params.of("moveto", before));
        }
    }

    private void amend(int target) {
        int position = targets.indexOf(target);
        Params changes = wanted.get(target).changesFrom(lines.set(position, wanted.get(target)));
        if (!changes.isEmpty()) {
            add("PUT", Optional.of(position), changes);
        }
    }

    /** From the bottom, so that a closing DROP goes before the exceptions to it. */
    private void removeUnwanted() {
        for (int position = lines.size() - 1; position >= 0; position--) {
            if (targets.get(position) == UNWANTED) {
                lines.remove(position);
                add("DELETE", Optional.of(position), Params.none());
            }
        }
    }

    private void add(String method, Optional<Integer> position, Params params) {
        edits.add(new Edit(method, position, params, List.copyOf(lines)));
    }
}
