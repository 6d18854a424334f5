package dev.purlin.bench;

import dev.purlin.testkit.ConsulServer;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** {@code Bench [rounds] [part...]}; all parts by default. */
public final class Bench {
    private interface Part {
        void run() throws IOException;
    }

    private Bench() {}

    public static void main(String[] arguments) throws IOException {
        List<String> chosen =
                Stream.of(arguments).filter(word -> !word.matches("\\d+")).toList();
        int rounds = Stream.of(arguments)
                .filter(word -> word.matches("\\d+"))
                .mapToInt(Integer::parseInt)
                .findFirst()
                .orElse(3);
        try (ConsulServer consul = new ConsulServer("{bootstrap: true}", true).ready()) {
            var workload = new Workload(consul, rounds);
            var report = new Report();
            var parts = new LinkedHashMap<String, Part>();
            var bridge = new Bridge(workload, report);
            parts.put("bridge", () -> bridge.stacks(Duration.ZERO));
            parts.put("bridge-far", () -> bridge.stacks(Duration.ofMillis(20)));
            parts.put("bridge-launch", bridge::launches);
            parts.put("estate", new Estates(report)::run);
            parts.put("launch", new Launches(workload, report)::run);
            parts.put("keys", new Stacks(workload, report)::onLoopback);
            parts.put("distance", new Stacks(workload, report)::atADistance);
            parts.put("policies", new Policies(workload, report)::run);
            parts.put("requests", new Calls(workload, report)::requests);
            parts.put("machines", new Calls(workload, report)::machines);
            parts.put("foresight", new Foresight(workload, report)::run);
            parts.put("drift", new Audits(workload, report)::run);
            parts.put("create", new Calls(workload, report)::create);
            if (!parts.keySet().containsAll(chosen)) {
                throw new IllegalArgumentException("the parts are " + String.join(", ", parts.keySet()));
            }
            for (String name : chosen.isEmpty() ? parts.keySet() : chosen) {
                Objects.requireNonNull(parts.get(name)).run();
            }
        }
    }
}
