package dev.purlin.proxmox.host;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.provider.Environment;
import dev.purlin.simulator.core.ApiError;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.ClassNameFilter;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** {@code make test-host}. It starts the tests itself, since Maven would kill them on an interrupt before they clean up. */
public final class HostRun {
    private HostRun() {}

    /** An argument is a regular expression for the classes that hold tests. */
    public static void main(String[] arguments) {
        System.exit(run(System.getenv(), arguments.length == 0 ? ".*Test" : arguments[0], System.out));
    }

    /** Returns the exit status: 1 after a failure, and 2 if nothing was run. */
    static int run(Map<String, String> variables, String classes, PrintStream out) {
        var report = new Report(out);
        Launcher launcher = LauncherFactory.create();
        TestPlan plan;
        Host host;
        try {
            if (!variables.getOrDefault("DISPOSABLE", "").equals("yes")) {
                throw new ProviderException("the tests change the host; if it is disposable, add DISPOSABLE=yes");
            }
            plan = plan(launcher, classes, variables.getOrDefault("TESTS", ""));
            host = Host.open(new Environment(variables), report);
        } catch (ProviderException | ApiError e) {
            out.println("test-host: " + e.getMessage());
            return 2;
        }
        var interrupt = new Thread(() -> {
            out.println("Interrupted; cleaning up.");
            report.stop();
            report.print(host.close());
        });
        Runtime.getRuntime().addShutdownHook(interrupt);
        try {
            Facts facts = host.facts;
            out.printf(
                    "Proxmox VE %s at %s: nodes %s, storages %s, bridges %s%n",
                    facts.version(), host.upstream.address(), facts.nodes(), facts.storages(), facts.bridges());
            launcher.execute(plan, report, sweeper(host));
        } finally {
            host.close();
            Runtime.getRuntime().removeShutdownHook(interrupt);
            Host.forget();
        }
        return report.print(host.close()) ? 0 : 1;
    }

    private static TestPlan plan(Launcher launcher, String classes, String patterns) {
        Predicate<String> chosen = chosen(patterns);
        PostDiscoveryFilter filter = test -> FilterResult.includedIf(chosen.test(name(test)));
        TestPlan plan = launcher.discover(LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectPackage("dev.purlin.proxmox"))
                // Property-based tests use no server, or a simulator of their own.
                .filters(
                        EngineFilter.includeEngines("junit-jupiter"),
                        filter,
                        ClassNameFilter.includeClassNamePatterns(classes))
                .configurationParameter("junit.jupiter.execution.timeout.default", "15m")
                .build());
        if (!plan.containsTests()) {
            throw new ProviderException(
                    "TESTS matches no test; give names such as access,vm.DisksTest,DnsTest#lifecycle");
        }
        return plan;
    }

    /** Each pattern is a package, a class or {@code Class#method}, and may hold stars. */
    private static Predicate<String> chosen(String patterns) {
        List<Pattern> wanted = Arrays.stream(patterns.split("[,\\s]+", -1))
                .filter(pattern -> !pattern.isEmpty())
                .map(pattern ->
                        Pattern.compile("(^|[.$])" + Pattern.quote(pattern).replace("*", "\\E.*\\Q") + "([.$#]|$)"))
                .toList();
        return name -> wanted.isEmpty()
                || wanted.stream().anyMatch(pattern -> pattern.matcher(name).find());
    }

    private static String name(TestDescriptor test) {
        return test.getSource().orElse(null) instanceof MethodSource method
                ? method.getClassName() + "#" + method.getMethodName()
                : "";
    }

    /** A test whose constructor fails or skips never closes its cluster. */
    private static TestExecutionListener sweeper(Host host) {
        return new TestExecutionListener() {
            @Override
            public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                if (!Report.isStep(test)) {
                    host.sweep();
                }
            }
        };
    }
}
