package dev.purlin.kit.host;

import dev.purlin.kit.Lack;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Problems;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Words;
import dev.purlin.kit.request.RequestFailure;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds needs against the server: a preview reports all that are unmet, and a deployment stops at those that would fail it. */
record Preflight(Mode mode, Looks looks) {
    enum Mode {
        WARN,
        FAIL,
        OFF
    }

    private record Finding(Need need, Lack lack) {}

    private static final String LEAD = "preflight: ";

    /** A look that fails says nothing here, since the server may be made by the same run. */
    List<String> foresee(String urn, List<Need> needs, Problems problems) {
        return lines(
                Operation.withoutRetries(() -> unmet(needs, looks.by(urn, false), problems, failure -> {})), problems);
    }

    /** Shows what a preview has found. */
    void report(List<String> lines) {
        if (mode == Mode.FAIL && !lines.isEmpty()) {
            throw new ProviderException(
                    lines.stream().distinct().map(line -> LEAD + line).collect(Collectors.joining("\n")));
        }
        lines.forEach(line -> Operation.warn(LEAD + line));
    }

    /** Shows what the check of a resource's inputs has flagged, or makes it a refusal. */
    void settleFlags(Problems problems) {
        for (Problems.Problem flag : mode == Mode.OFF ? List.<Problems.Problem>of() : problems.flagged()) {
            if (mode == Mode.FAIL) {
                problems.addNow(flag.path(), flag.text());
            } else {
                Operation.warn(LEAD + flag);
            }
        }
    }

    /** Stops a write that would fail. A look that fails does not, since the write may get by without that part of the server. */
    void enforce(String urn, List<Need> needs, Problems problems) {
        Map<Boolean, List<Need>> guards = needs.stream().collect(Collectors.partitioningBy(Need::isGuard));
        List<Finding> others = Operation.withoutRetries(() -> confirmed(
                urn,
                guards.getOrDefault(false, List.of()),
                false,
                problems,
                failure -> Operation.info("going on without a check: " + failure.getMessage())));
        settle(
                Stream.concat(
                                others.stream(),
                                confirmed(
                                        urn, guards.getOrDefault(true, List.of()), false, problems, Preflight::rethrow)
                                        .stream())
                        .toList(),
                problems);
    }

    /** The same before something is deleted to make way, when nothing is taken on trust or from an earlier read. */
    void insist(String urn, List<Need> needs, Problems problems) {
        settle(confirmed(urn, needs, true, problems, Preflight::rethrow), problems);
    }

    private static void rethrow(RequestFailure failure) {
        throw failure;
    }

    /** What seems to be lacking is looked at again, since the run may have made it after the shared read. */
    private List<Finding> confirmed(
            String urn, List<Need> needs, boolean fresh, Problems problems, Consumer<RequestFailure> unreachable) {
        List<Need> suspects = unmet(needs, looks.by(urn, fresh), problems, unreachable).stream()
                .map(Finding::need)
                .toList();
        return unmet(suspects, looks.by(urn, true), problems, unreachable);
    }

    private static void settle(List<Finding> findings, Problems problems) {
        List<Finding> stopping =
                findings.stream().filter(finding -> finding.lack().stops()).toList();
        if (!stopping.isEmpty()) {
            throw new ProviderException(
                    lines(stopping, problems).stream().map(line -> LEAD + line).collect(Collectors.joining("\n")));
        }
        lines(findings, problems).forEach(line -> Operation.warn(LEAD + line));
    }

    private List<Finding> unmet(List<Need> needs, Look look, Problems problems, Consumer<RequestFailure> unreachable) {
        var findings = new ArrayList<Finding>();
        for (Need need : needs) {
            try {
                if (mode != Mode.OFF || need.isGuard()) {
                    need.lack(look)
                            .filter(lack -> isDecided(need, problems))
                            .ifPresent(lack -> findings.add(new Finding(need, lack)));
                }
            } catch (RequestFailure e) {
                if (e.fate() != RequestFailure.Fate.REFUSED) {
                    unreachable.accept(e);
                }
            } catch (ProviderException cannotBeAsked) {
                Operation.checkRunning();
            }
        }
        return findings;
    }

    private static boolean isDecided(Need need, Problems problems) {
        String property = need.property();
        return property.isEmpty() || problems.isKnown(property);
    }

    /** One line for each cause. Names that are close to a secret would give it away. */
    private static List<String> lines(List<Finding> findings, Problems problems) {
        var lines = new LinkedHashMap<String, String>();
        for (Finding finding : findings) {
            lines.computeIfAbsent(finding.lack().text(), text -> {
                String property = finding.need().property();
                List<String> near = finding.lack().near();
                boolean hints = !near.isEmpty() && !problems.isSecret(property);
                return (property.isEmpty() ? "this resource " + text : problems.about(property, text))
                        + (hints ? "; did you mean " + String.join(" or ", near) + "?" : "");
            });
        }
        return lines.values().stream().map(Words::oneLine).toList();
    }
}
