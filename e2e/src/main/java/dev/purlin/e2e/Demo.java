package dev.purlin.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.pulumi.Context;
import com.pulumi.automation.PreviewOptions;
import com.pulumi.automation.UpOptions;
import com.pulumi.automation.WorkspaceStack;
import com.pulumi.consul.AclPolicy;
import com.pulumi.consul.AclPolicyArgs;
import dev.purlin.examples.consul.Shop;
import dev.purlin.examples.proxmox.Lab;
import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.Api;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Project;
import dev.purlin.testkit.Tools;
import io.muehlbachler.pulumi.proxmoxve.VmLegacy;
import io.muehlbachler.pulumi.proxmoxve.VmLegacyArgs;
import io.muehlbachler.pulumi.proxmoxve.inputs.VmLegacyDiskArgs;
import io.muehlbachler.pulumi.proxmoxve.inputs.VmLegacyNetworkDeviceArgs;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** {@code make demo}: the Java examples through the real engine, against servers that it starts and removes. */
public final class Demo {
    /** Something that a person changes behind Pulumi's back, and how to see its value. */
    private record Edit(String description, Runnable make, Supplier<String> current) {}

    /** A change to the program that is only previewed. */
    private record Slip(String description, Consumer<Context> program) {}

    private Demo() {}

    public static void main(String[] arguments) throws Exception {
        run(System.out);
        // The Pulumi SDK leaves threads behind.
        System.exit(0);
    }

    static void run(PrintStream out) throws Exception {
        try (ConsulServer consul = ConsulServer.start("{}");
                Project project = new Project("shop", "java").with(consul).withStack()) {
            heading(out, "Consul is running with ACLs at " + consul.address());
            Api api = consul.api();
            show(
                    out,
                    project,
                    Shop::declare,
                    new Slip("The shop is to write its settings, and a new policy has a typo", Demo::wider),
                    new Edit(
                            "sets shop/db/pool to 500",
                            () -> api.put("kv/shop/db/pool", "500"),
                            () -> "shop/db/pool is " + api.get("kv/shop/db/pool?raw")));
        }
        try (Simulator simulator = Simulator.start();
                Project project =
                        new Project("lab", "java").with(simulator.environment()).withStack()) {
            heading(out, "The Proxmox VE simulator is running at " + simulator.endpoint());
            Supplier<String> hosts =
                    () -> simulator.get("/nodes/pve1/hosts").path("data").asText();
            show(
                    out,
                    project,
                    Lab::declare,
                    new Slip("A new VM has two typos", Demo::mistyped),
                    new Edit(
                            "changes the address of nas in /etc/hosts on pve1",
                            () -> simulator.writeHosts("pve1", hosts.get().replace("192.0.2.40", "192.0.2.99")),
                            () -> "the file has "
                                    + hosts.get()
                                            .lines()
                                            .filter(line -> line.contains("nas"))
                                            .toList()));
            undo(out, simulator);
        }
    }

    private static void undo(PrintStream out, Simulator simulator) throws Exception {
        // An import loads the project's language host, and Python's is the one that is installed.
        try (Project project = new Project("data", "python")
                        .with(simulator.environment())
                        .with(Map.of("PURLIN_SAFETY_BACKUP", "local"))
                        .withStack();
                WorkspaceStack stack = InlineStack.of(project, Demo::database)) {
            stack.up();
            heading(out, "PURLIN_SAFETY_BACKUP is set, and someone destroys the database by mistake");
            out.println(project.pulumi("destroy", "--yes", "--skip-preview"));

            heading(out, "purlin restore 200");
            String advice = Project.succeeded(project.run(
                            List.of(Tools.root().resolve("bin/purlin").toString(), "restore", "200", "--yes")))
                    .out();
            out.println(advice);
            follow(project, advice);

            heading(out, "After that import, pulumi preview has nothing to do");
            out.println(
                    stack.preview(PreviewOptions.builder().expectNoChanges(true).build())
                            .standardOutput());
            out.println("VM 200 is "
                    + simulator
                            .get("/nodes/pve1/qemu/200/status/current")
                            .path("status")
                            .asText() + ".");
        }
    }

    /** Runs the commands that {@code purlin restore} has printed. */
    static void follow(Project project, String advice) {
        advice.lines()
                .filter(line -> line.startsWith("  pulumi "))
                .forEach(line -> Project.succeeded(project.run(List.of("sh", "-c", line))));
    }

    private static void database(Context context) {
        new VmLegacy(
                "db",
                VmLegacyArgs.builder()
                        .nodeName("pve1")
                        .vmId(200)
                        .disks(VmLegacyDiskArgs.builder()
                                .interface_("scsi0")
                                .size(20)
                                .build())
                        .build());
    }

    private static void wider(Context context) {
        Shop.declare(context, "write");
        new AclPolicy(
                "hide-secrets",
                AclPolicyArgs.builder()
                        .rules("key_prefx \"secret/\" { policy = \"deny\" }")
                        .build());
    }

    private static void mistyped(Context context) {
        Lab.declare(context);
        new VmLegacy(
                "web",
                VmLegacyArgs.builder()
                        .nodeName("pve1")
                        .networkDevices(VmLegacyNetworkDeviceArgs.builder()
                                .bridge("vmbrO")
                                .build())
                        .disks(VmLegacyDiskArgs.builder()
                                .interface_("scsi0")
                                .datastoreId("local-lmv")
                                .build())
                        .build());
    }

    private static void show(PrintStream out, Project project, Consumer<Context> program, Slip slip, Edit edit)
            throws Exception {
        try (WorkspaceStack stack = InlineStack.of(project, program)) {
            heading(out, "pulumi preview");
            out.println(stack.preview().standardOutput());
            heading(out, "pulumi up");
            out.println(stack.up().standardOutput());

            heading(out, slip.description() + "; pulumi preview says what would follow");
            try (WorkspaceStack changed = InlineStack.of(project, slip.program())) {
                out.println(changed.preview().standardOutput());
            }

            String declared = edit.current().get();
            edit.make().run();
            heading(out, "Someone " + edit.description() + " by hand; purlin drift finds it");
            out.println(project.run(List.of(Tools.root().resolve("bin/purlin").toString(), "drift"))
                    .all());
            heading(out, "pulumi refresh records it");
            out.println(project.pulumi("refresh", "--yes", "--skip-preview", "--suppress-outputs"));
            heading(out, "pulumi up repairs it");
            out.println(stack.up(UpOptions.builder().diff(true).build()).standardOutput());
            assertThat(edit.current().get()).isEqualTo(declared);
            out.println("Again, " + declared + ".");

            heading(out, "pulumi destroy");
            out.println(project.pulumi("destroy", "--yes", "--skip-preview"));
        }
    }

    private static void heading(PrintStream out, String text) {
        out.println("\n==> " + text + "\n");
    }
}
