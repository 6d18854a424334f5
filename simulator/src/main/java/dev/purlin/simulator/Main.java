package dev.purlin.simulator;

import java.io.UncheckedIOException;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;

/** Runs a simulator until the process is stopped. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws InterruptedException {
        String port = arguments.length == 0 ? "0" : String.join(" ", arguments);
        if (!port.matches("\\d{1,5}") || Integer.parseInt(port) > 65_535) {
            System.err.println("usage: simulator [PORT]");
            System.exit(2);
        }
        try (Simulator simulator = Simulator.start(Integer.parseInt(port), 9)) {
            System.out.print(exports(simulator));
            System.out.flush();
            new CountDownLatch(1).await();
        } catch (UncheckedIOException e) {
            System.err.println(e.getMessage() + "; name another, or none to take a free one");
            System.exit(1);
        }
    }

    /** Shell commands that point the provider at the simulator. */
    public static String exports(Simulator simulator) {
        return simulator.environment().entrySet().stream()
                .map(variable -> "export " + variable.getKey() + "='" + variable.getValue() + "'\n")
                .collect(Collectors.joining());
    }
}
