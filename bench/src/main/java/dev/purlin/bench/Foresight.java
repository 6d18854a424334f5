package dev.purlin.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.Api;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Launched;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import java.util.List;
import java.util.stream.IntStream;

/** What the preview's checks and its access review cost, in a freshly launched plugin. */
record Foresight(Workload workload, Report report) {
    private static final String POLICY = "{name: 'tills', rules: 'key_prefix \\\"shop/\\\" { policy = \\\"%s\\\" }'}";
    private static final int TOKENS = 10_000;

    void run() {
        review();
        preflight();
    }

    private void review() {
        try (ConsulServer consul = ConsulServer.start("{}")) {
            Managed policy;
            try (Launched launched = launch(consul)) {
                policy = launched.plugin()
                        .configure("{}")
                        .create("consul:index/aclPolicy:AclPolicy", POLICY.formatted("write"));
            }
            Api api = consul.api();
            IntStream.range(0, 100)
                    .forEach(i -> api.put("acl/role", "{Name: 'role" + i + "', Policies: [{Name: 'tills'}]}"));
            List<String> roles = api.get("acl/roles")
                    .valueStream()
                    .map(role -> role.path("ID").asText())
                    .toList();
            IntStream.range(0, TOKENS)
                    .parallel()
                    .forEach(i -> api.put(
                            "acl/token",
                            "{Description: 'till-%d', Roles: [{ID: '%s'}], ServiceIdentities: [{ServiceName: 'till-%d'}]}"
                                    .formatted(i, roles.get(i % roles.size()), i)));
            var ours = new Report.Side("Purlin");
            var bare = new Report.Side("listing the tokens");
            for (int round = 0; round < workload.rounds(); round++) {
                bare.time(() -> api.get("acl/tokens"));
                try (Launched launched = launch(consul)) {
                    Plugin plugin = launched.plugin().configure("{}");
                    ours.time(() -> policy.in(plugin).preview(POLICY.formatted("read")));
                    assertThat(String.join("\n", plugin.said())).contains("loses write on key_prefix `shop/`", "9,9");
                }
            }
            report.within("Access review of a policy that 10,000 tokens hold", ours, bare, 0);
            report.count("The same, in seconds", ours.median(), "s", 2);
        }
    }

    private void preflight() {
        try (Simulator simulator = Simulator.start();
                Launched launched =
                        Launched.start(Workload.command("pulumi-resource-proxmoxve"), Workload.variables(simulator))) {
            Plugin plugin = launched.plugin().configure("{}");
            IntStream.range(0, 200)
                    .parallel()
                    .forEach(i -> plugin.resource(Workload.VM, "vm" + i).preview(Workload.MACHINE.formatted("vm" + i)));
            assertThat(plugin.preflight()).isEmpty();
            report.count("Preview of 200 new VMs", simulator.exchanges().size(), "requests", 30);
        }
    }

    private static Launched launch(ConsulServer consul) {
        return Launched.start(Workload.command("pulumi-resource-consul"), Workload.variables(consul.address()));
    }
}
