package dev.purlin.cli;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Json;
import dev.purlin.simulator.Simulator;
import java.io.UncheckedIOException;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
        name = "simulate",
        description =
                "Start a Proxmox VE simulator on loopback, print the variables to export, and run until interrupted.",
        footer = {"  purlin simulate", "  purlin simulate --port 8006 > simulator.env &"})
final class Simulate extends Subcommand {
    @Option(names = "--port", paramLabel = "PORT", description = "The port to listen on; by default a free one.")
    int port;

    @Option(names = "--json", description = "Print the variables as JSON.")
    boolean json;

    @Override
    public Integer call() throws InterruptedException {
        if (port < 0 || port > 65535) {
            throw new ParameterException(spec.commandLine(), "--port must be between 1 and 65535");
        }
        try (Simulator simulator = Simulator.start(port, 9)) {
            if (json) {
                out().println(Json.text(Json.of(Records.toValue(simulator.environment()))));
            } else {
                simulator.environment().forEach((name, value) -> out().println("export " + name + "='" + value + "'"));
            }
            err().println("Simulating the nodes pve1, pve2 and pve3; " + Simulator.ROOT + " has the password "
                    + Simulator.PASSWORD + ". Nothing is saved. Ctrl-C stops it.");
            new CountDownLatch(1).await();
        } catch (UncheckedIOException e) {
            throw new ProviderException("cannot listen on port " + port + "; choose another with --port", e);
        }
        return 0;
    }
}
