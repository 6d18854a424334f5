package dev.purlin.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Launched;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Relay;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;

/** Many objects through one plugin of the release, beside a tenth as many. The engine would take far longer than either. */
record Estates(Report report) {
    private static final int AT_ONCE = 16;

    private record Cost(Report.Side time, double requests, double bytes, double mebibytes) {}

    /** A plugin with its server, and what has passed between them. */
    private record Site(String plugin, Map<String, String> variables, IntSupplier requests, Delay meter) {}

    void run() throws IOException {
        List<Cost> few = machines(100);
        report.count("Refresh of 100 VMs", few.get(1).requests(), "requests", 150);
        compare("1,000 VMs", machines(1000), few);
        report.count("Refresh of 200 roles", access(200, i -> "Role").get(1).requests(), "requests", 20);
        IntFunction<String> mixed = i -> i % 10 == 0 ? "Policy" : i % 10 < 4 ? "Role" : "Token";
        compare("10,000 ACL objects", access(10_000, mixed), access(1000, mixed));
    }

    private void compare(String what, List<Cost> large, List<Cost> small) {
        for (int i = 0; i < large.size(); i++) {
            String work = (i == 0 ? "Create of " : "Refresh of ") + what;
            report.within(work, large.get(i).time(), small.get(i).time(), 12);
            report.beside(
                    "Its requests, bytes and peak memory", figures(large.get(i)), "a tenth: " + figures(small.get(i)));
        }
    }

    private static String figures(Cost cost) {
        return String.format(
                Locale.ROOT, "%,.0f; %.2f MB; %.0f MiB", cost.requests(), cost.bytes() / 1e6, cost.mebibytes());
    }

    private static List<Cost> machines(int count) throws IOException {
        try (Simulator simulator = Simulator.start();
                var meter = new Delay(simulator.endpoint(), Duration.ZERO)) {
            simulator.call(
                    "POST", "/storage", Map.of("storage", "big", "type", "dir", "path", "/big", "content", "images"));
            var variables = new HashMap<>(Workload.variables(simulator));
            variables.put("PROXMOX_VE_ENDPOINT", meter.address());
            return life(
                    new Site("proxmoxve", variables, () -> simulator.exchanges().size(), meter),
                    count,
                    (plugin, i) -> plugin.create(
                            Workload.VM,
                            "{nodeName: 'pve1', vmId: %d, networkDevices: [{bridge: 'vmbr0'}], disks: [{interface: 'scsi0', datastoreId: 'big', size: 1}]}"
                                    .formatted(1000 + i)));
        }
    }

    private static List<Cost> access(int count, IntFunction<String> kind) throws IOException {
        try (ConsulServer consul = ConsulServer.start("{}");
                var meter = new Delay(consul.address(), Duration.ZERO);
                Relay relay = Relay.to(meter.address())) {
            return life(
                    new Site(
                            "consul",
                            Workload.variables(relay.address()),
                            () -> relay.requests().size(),
                            meter),
                    count,
                    (plugin, i) -> plugin.create(
                            "consul:index/acl%1$s:Acl%1$s".formatted(kind.apply(i)),
                            switch (kind.apply(i)) {
                                case "Policy" -> "{name: 'p%d', rules: 'operator = \"read\"'}".formatted(i);
                                case "Role" -> "{name: 'r%d'}".formatted(i);
                                default -> "{description: 't%d'}".formatted(i);
                            }));
        }
    }

    /** The creates, and then a refresh by a new plugin. */
    private static List<Cost> life(Site site, int count, BiFunction<Plugin, Integer, Managed> create) {
        var made = new Managed[count];
        return List.of(
                cost(site, count, (plugin, i) -> made[i] = create.apply(plugin, i)),
                cost(
                        site,
                        count,
                        (plugin, i) -> assertThat(made[i].in(plugin).refresh()).isTrue()));
    }

    private static Cost cost(Site site, int count, BiConsumer<Plugin, Integer> call) {
        int requests = site.requests().getAsInt();
        double bytes = site.meter().bytes();
        var time = new Report.Side("a tenth");
        ExecutorService calls = Executors.newFixedThreadPool(AT_ONCE);
        try (Launched launched =
                Launched.start(Workload.release().resolve("bin/pulumi-resource-" + site.plugin()), site.variables())) {
            Plugin plugin = launched.plugin().configure("{}");
            time.time(() -> IntStream.range(0, count)
                    .mapToObj(i -> CompletableFuture.runAsync(() -> call.accept(plugin, i), calls))
                    .toList()
                    .forEach(CompletableFuture::join));
            return new Cost(
                    time,
                    site.requests().getAsInt() - requests,
                    site.meter().bytes() - bytes,
                    launched.peakMebibytes());
        } finally {
            calls.shutdownNow();
        }
    }
}
