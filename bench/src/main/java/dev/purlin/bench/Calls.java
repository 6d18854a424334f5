package dev.purlin.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.purlin.kit.rpc.Structs;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Json;
import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.Api;
import dev.purlin.testkit.Launched;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Relay;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import pulumirpc.Provider.CheckRequest;
import pulumirpc.Provider.CreateRequest;

/** Single calls to a freshly launched plugin, without the engine. */
record Calls(Workload workload, Report report) {
    private static final String URN = "urn:pulumi:bench::bench::" + Workload.KEY_PREFIX + "::keys";

    void create() {
        var small = new Report.Side("10,000 keys");
        var large = new Report.Side("Purlin");
        var bare = new Report.Side("bare transactions");
        double memory = 0;
        for (int round = 0; round < workload.rounds(); round++) {
            bare(bare);
            create(10_000, small);
            memory = Math.max(memory, create(100_000, large));
        }
        report.within("Create alone for 10,000 keys, from a cold plugin", small, bare, 2);
        report.within("Create of 100,000 keys", large, small, 12);
        report.count("Peak memory of the plugin for 100,000 keys", memory, "MiB", 512);
    }

    /** Returns the plugin's peak memory. The engine always checks before it creates, and so does this. */
    private double create(int count, Report.Side side) {
        try (Launched launched = launch()) {
            var rpc = launched.plugin().configure("{}").rpc();
            var inputs = Structs.of(Records.toValue(Map.of("pathPrefix", "bench/", "subkeys", Workload.keys(count))));
            var checked = rpc.check(
                    CheckRequest.newBuilder().setUrn(URN).setNews(inputs).build());
            var request = CreateRequest.newBuilder()
                    .setUrn(URN)
                    .setProperties(checked.getInputs())
                    .build();
            side.time(() -> rpc.create(request));
            workload.expect("bench/", count);
            workload.clear("bench/");
            return launched.peakMebibytes();
        }
    }

    /** Transactions of 64, encoded beforehand and sent one after another. */
    private void bare(Report.Side side) {
        var transactions = new ArrayList<ArrayNode>();
        Workload.keys(10_000).forEach((key, value) -> {
            if (transactions.isEmpty()
                    || transactions.get(transactions.size() - 1).size() == 64) {
                transactions.add(Json.array());
            }
            transactions
                    .get(transactions.size() - 1)
                    .addObject()
                    .putObject("KV")
                    .put("Verb", "set")
                    .put("Key", "bench/" + key)
                    .put("Value", value.getBytes(UTF_8));
        });
        List<byte[]> bodies = transactions.stream().map(Json::bytes).toList();
        Api api = workload.consul().api();
        side.time(() -> bodies.forEach(body -> api.send("PUT", "txn", body)));
        workload.expect("bench/", 10_000);
        workload.clear("bench/");
    }

    void requests() {
        try (Relay relay = Relay.to(workload.consul().address());
                Launched launched = Launched.start(
                        Workload.command("pulumi-resource-consul"), Workload.variables(relay.address()))) {
            Plugin plugin = launched.plugin().configure("{}");
            Managed scattered = plugin.resource("consul:index/keys:Keys");
            scattered.up(Records.toValue(Map.of(
                    "keys",
                    IntStream.range(0, 1000)
                            .mapToObj(i -> Map.of("path", "bench" + i + "/key", "value", "v"))
                            .toList())));
            relay.forget();
            scattered.refresh();
            report.count(
                    "Refresh of a `Keys` with 1,000 scattered paths",
                    relay.requests().size(),
                    "requests",
                    40);

            Map<String, String> keys = Workload.keys(10_000);
            Managed prefix = plugin.resource(Workload.KEY_PREFIX);
            prefix.up(Records.toValue(Map.of("pathPrefix", "bench/", "subkeys", keys)));
            keys.put("key000042", "changed");
            relay.forget();
            prefix.up(Records.toValue(Map.of("pathPrefix", "bench/", "subkeys", keys)));
            report.count(
                    "Changing 1 key of 10,000",
                    relay.writes().stream()
                            .mapToInt(write -> write.json().size())
                            .sum(),
                    "write",
                    1);
        }
        workload.clear("bench");
    }

    void machines() {
        int count = 200;
        try (Simulator simulator = Simulator.start()) {
            var states = new ArrayList<Managed>();
            try (Launched launched =
                    Launched.start(Workload.command("pulumi-resource-proxmoxve"), Workload.variables(simulator))) {
                Plugin plugin = launched.plugin().configure("{}");
                IntStream.range(0, count)
                        .forEach(i -> states.add(plugin.create(Workload.VM, Workload.MACHINE.formatted("vm" + i))));
            }
            int before = simulator.exchanges().size();
            try (Launched launched =
                    Launched.start(Workload.command("pulumi-resource-proxmoxve"), Workload.variables(simulator))) {
                Plugin plugin = launched.plugin().configure("{}");
                assertThat(states.parallelStream()).allMatch(vm -> vm.in(plugin).refresh());
            }
            Map<Boolean, Long> requests = simulator.exchanges().stream()
                    .skip(before)
                    .collect(Collectors.partitioningBy(
                            sent -> sent.path().equals("/access/ticket"), Collectors.counting()));
            report.count("Refresh of 200 VMs", requests.getOrDefault(false, 0L) / (double) count, "requests a VM", 3);
            report.count(
                    "Logins in that refresh", requests.getOrDefault(true, 0L).doubleValue(), "in all", 1);
        }
    }

    private Launched launch() {
        return Launched.start(
                Workload.command("pulumi-resource-consul"),
                Workload.variables(workload.consul().address()));
    }
}
