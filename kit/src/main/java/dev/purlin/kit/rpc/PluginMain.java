package dev.purlin.kit.rpc;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.host.Configuration;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.provider.Provider;
import dev.purlin.kit.provider.Release;
import dev.purlin.kit.schema.Schema;
import dev.purlin.kit.time.Clock;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import io.grpc.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** The process that Pulumi launches. */
public final class PluginMain {
    private PluginMain() {}

    public static void run(Provider<?, ?> provider, String[] arguments) throws IOException, InterruptedException {
        try {
            new Environment(System.getenv())
                    .first("PURLIN_VERSION_FILE")
                    .map(Path::of)
                    .ifPresent(Release::requireFrom);
        } catch (ProviderException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
        String last = arguments.length == 0 ? "" : arguments[arguments.length - 1];
        if (last.equals("--schema")) {
            System.out.write(Json.bytes(Schema.of(provider)));
            System.out.println();
        } else if (last.equals("--version")) {
            System.out.println(provider.info().version());
        } else if (last.matches(".+:\\d+")) {
            serve(provider, last);
        } else {
            System.err.println("This is Purlin's " + provider.info().displayName() + " plugin. Pulumi starts it itself:"
                    + " run `purlin use` in a project. By hand it takes --version or --schema.");
            System.exit(last.equals("--help") ? 0 : 2);
        }
    }

    private static void serve(Provider<?, ?> provider, String engine) throws IOException, InterruptedException {
        // The first calls are about settings, and another core can load their classes while this one starts the server.
        new Thread(() -> new Configuration(provider.settings())
                        .check(Structs.toValue(Structs.of(Value.empty().with("version", new Value.Str(""))))))
                .start();
        var port = new AtomicInteger();
        var siblings = new SiblingProcesses(provider.info().name(), engine, port::get);
        var service = new ProviderService(
                provider, new Environment(System.getenv()), EngineLog.at(engine), siblings, Clock.REAL);
        Server server = Loopback.serve(service);
        port.set(server.getPort());
        // The same for what the first reply of a server needs.
        new Thread(() -> Json.parse("{}")).start();
        Runtime.getRuntime().addShutdownHook(new Thread(service::close));
        // An engine that is killed cannot stop its plugins.
        Optional<ProcessHandle> parent = ProcessHandle.current().parent();
        while (!server.awaitTermination(1, TimeUnit.SECONDS)) {
            if (!parent.map(ProcessHandle::isAlive).orElse(true)) {
                System.exit(1);
            }
        }
    }
}
