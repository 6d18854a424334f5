package dev.purlin.proxmox.host;

import dev.purlin.kit.provider.Registry;
import dev.purlin.kit.provider.Spelling;
import dev.purlin.proxmox.ProxmoxProvider;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/** Follows a run, and says what passed on the host, what failed, and what was skipped and why. */
final class Report implements TestExecutionListener {
    private static final String CREATE_STEP = "create, then nothing to do";

    private final PrintStream out;
    // Each token of each resource, with the name that stands for them all.
    private final Map<String, String> types = new HashMap<>();
    private final Set<String> created = new TreeSet<>();
    private final Set<String> broken = new TreeSet<>();
    private final Set<String> announced = new HashSet<>();
    private final List<String> failures = new ArrayList<>();
    private final Map<String, Map<String, Integer>> skips = new TreeMap<>();
    private Optional<String> type = Optional.empty();
    private volatile boolean reachedHost;
    private int passed;
    private int passedWithoutHost;
    private boolean stopped;
    private boolean printed;

    Report(PrintStream out) {
        this.out = out;
        Registry.of(new ProxmoxProvider()).resources().forEach(entry -> {
            String name = entry.spellings().get(0).token().replaceAll("^proxmoxve:|(?<=/)\\w+:", "");
            entry.spellings().stream().map(Spelling::token).forEach(token -> types.put(token, name));
        });
    }

    synchronized void about(String token) {
        type = Optional.ofNullable(types.get(token));
    }

    void reachedHost() {
        reachedHost = true;
    }

    /** What fails from here on fails because the run is being ended. */
    synchronized void stop() {
        stopped = true;
    }

    @Override
    public synchronized void executionStarted(TestIdentifier test) {
        reachedHost = false;
        if (!stopped && isMethod(test) && announced.add(suite(test))) {
            out.println(suite(test));
        }
    }

    @Override
    public synchronized void executionSkipped(TestIdentifier test, String reason) {
        skips.computeIfAbsent(reason.replaceFirst("^(skipped|Assumption failed): ", ""), unused -> new TreeMap<>())
                .merge(suite(test), 1, Integer::sum);
    }

    @Override
    public synchronized void executionFinished(TestIdentifier test, TestExecutionResult result) {
        if (stopped) {
            return;
        }
        switch (result.getStatus()) {
            case ABORTED ->
                executionSkipped(
                        test, result.getThrowable().map(Throwable::getMessage).orElse("no reason given"));
            case FAILED -> failed(test, result.getThrowable().orElseThrow());
            case SUCCESSFUL -> {
                if (test.isTest() && reachedHost) {
                    passed++;
                    type.filter(name -> test.getDisplayName().equals(CREATE_STEP))
                            .ifPresent(created::add);
                } else if (test.isTest()) {
                    passedWithoutHost++;
                }
            }
        }
        if (!isStep(test)) {
            type = Optional.empty();
        }
    }

    private void failed(TestIdentifier test, Throwable failure) {
        String name = suite(test) + ": " + test.getDisplayName();
        failures.add(name);
        type.ifPresent(broken::add);
        out.println("FAILED " + name);
        out.print(failure.toString().strip().indent(4));
        Throwable origin = failure;
        while (origin.getCause() != null && origin instanceof AssertionError) {
            origin = origin.getCause();
        }
        List.of(origin.getStackTrace()).stream()
                .filter(frame -> frame.getClassName().startsWith("dev.purlin."))
                .limit(8)
                .forEach(frame -> out.println("      at " + frame));
    }

    /** Prints the summary, once. Tells whether all is well. */
    synchronized boolean print(List<String> differences) {
        if (!printed) {
            printed = true;
            created.removeAll(broken);
            var absent = new TreeSet<>(types.values());
            int all = absent.size();
            absent.removeAll(created);
            absent.removeAll(broken);
            section("Resource types that passed their lifecycle on the host", created);
            section("Resource types that failed", broken);
            section("Resource types that did not run", absent);
            section("Skipped", skips.entrySet().stream().map(Report::skipLine).toList());
            section("Failed", failures);
            section("The host is NOT as it was", differences);
            out.printf(
                    "%n%d of %d resource types passed. Tests: %d passed on the host, %d needed no server, %d failed, %d skipped.%s%n",
                    created.size(),
                    all,
                    passed,
                    passedWithoutHost,
                    failures.size(),
                    skips.values().stream()
                            .flatMap(suites -> suites.values().stream())
                            .mapToInt(count -> count)
                            .sum(),
                    differences.isEmpty() ? " The host is as it was." : "");
        }
        return failures.isEmpty() && differences.isEmpty();
    }

    private static String skipLine(Map.Entry<String, Map<String, Integer>> skip) {
        return skip.getKey() + ": "
                + skip.getValue().entrySet().stream()
                        .map(suite -> suite.getKey() + " (" + suite.getValue() + ")")
                        .collect(Collectors.joining(", "));
    }

    private void section(String title, Collection<String> lines) {
        if (!lines.isEmpty()) {
            out.printf("%n%s:%n", title);
            lines.forEach(line -> out.println("  " + line));
        }
    }

    /** A step of a suite shares its objects with the other steps. */
    static boolean isStep(TestIdentifier test) {
        return test.getUniqueIdObject().getLastSegment().getType().startsWith("dynamic-");
    }

    private static boolean isMethod(TestIdentifier test) {
        return test.getSource().filter(MethodSource.class::isInstance).isPresent();
    }

    private static String suite(TestIdentifier test) {
        return test.getSource()
                .filter(MethodSource.class::isInstance)
                .map(source -> ((MethodSource) source).getClassName().replace("dev.purlin.proxmox.", ""))
                .orElse(test.getDisplayName());
    }
}
