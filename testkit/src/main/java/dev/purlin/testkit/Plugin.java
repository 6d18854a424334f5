package dev.purlin.testkit;

import com.google.protobuf.Empty;
import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.kit.host.ResourceHandler;
import dev.purlin.kit.host.Session;
import dev.purlin.kit.host.Siblings;
import dev.purlin.kit.host.State;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.provider.Provider;
import dev.purlin.kit.provider.Registry;
import dev.purlin.kit.rpc.ProviderService;
import dev.purlin.kit.rpc.Structs;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.value.Value;
import io.grpc.ManagedChannel;
import io.grpc.Server;
import io.grpc.StatusRuntimeException;
import io.grpc.inprocess.InProcessChannelBuilder;
import io.grpc.inprocess.InProcessServerBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Collectors;
import pulumirpc.Provider.CheckFailure;
import pulumirpc.Provider.CheckRequest;
import pulumirpc.Provider.CheckResponse;
import pulumirpc.Provider.ConfigureRequest;
import pulumirpc.Provider.InvokeRequest;
import pulumirpc.Provider.InvokeResponse;
import pulumirpc.Provider.ListRequest;
import pulumirpc.ResourceProviderGrpc;

/** A provider behind gRPC, in this process unless it is {@link Launched}. One instance is one run of the engine. */
public final class Plugin implements AutoCloseable {
    /** A call failed, or its input was refused; the message is what the user would see. */
    public static final class Failure extends RuntimeException {
        Failure(String message) {
            super(message);
        }
    }

    record Message(Operation.Level level, String text) {}

    /** Has no effect on a plugin in a process of its own. */
    public final TestClock clock = new TestClock();

    private final List<Message> messages;
    private final ManagedChannel channel;
    private final Runnable stop;
    private final Optional<Provider<?, ?>> provider;
    private Map<String, String> environment = Map.of();
    private Value settings = Value.empty();
    private final List<Plugin> siblings = new CopyOnWriteArrayList<>();

    /** A plugin that is not configured yet. It sees only the given variables. */
    public Plugin(Provider<?, ?> provider, Map<String, String> environment) {
        String name = InProcessServerBuilder.generateName();
        List<Message> log = new CopyOnWriteArrayList<>();
        var service = new ProviderService(
                provider,
                new Environment(environment),
                (urn, level, text) -> log.add(new Message(level, text)),
                new Others(),
                clock);
        try {
            Server server = InProcessServerBuilder.forName(name)
                    .addService(service)
                    .build()
                    .start();
            stop = () -> {
                service.close();
                server.shutdownNow();
            };
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        this.provider = Optional.of(provider);
        this.environment = environment;
        messages = log;
        channel = InProcessChannelBuilder.forName(name).build();
    }

    Plugin(ManagedChannel channel, List<Message> messages, Runnable stop) {
        this.channel = channel;
        this.messages = messages;
        this.stop = stop;
        this.provider = Optional.empty();
    }

    public static Plugin start(Provider<?, ?> provider, String config, Map<String, String> environment) {
        return new Plugin(provider, environment).configure(config);
    }

    public Plugin configure(String config) {
        try {
            var check = CheckRequest.newBuilder().setNews(Structs.of(Props.of(config)));
            CheckResponse checked = call(rpc -> rpc.checkConfig(check.build()));
            refuse(checked.getFailuresList());
            settings = Structs.toValue(checked.getInputs());
            call(rpc -> rpc.configure(
                    ConfigureRequest.newBuilder().setArgs(checked.getInputs()).build()));
            return this;
        } catch (Failure e) {
            close();
            throw e;
        }
    }

    /** Makes this plugin and the other two providers of one run. */
    public Plugin beside(Plugin other) {
        siblings.add(other);
        other.siblings.add(this);
        return this;
    }

    private final class Others implements Siblings {
        @Override
        public void join() {}

        @Override
        public List<Value> ask(Value question) {
            var request = InvokeRequest.newBuilder().setTok(TOKEN).setArgs(Structs.of(question));
            return siblings.stream()
                    .map(other -> Structs.toValue(
                            other.call(rpc -> rpc.invoke(request.build())).getReturn()))
                    .toList();
        }
    }

    /** A resource that does not exist yet. */
    public Managed resource(String token) {
        return resource(token, "test");
    }

    public Managed resource(String token, String name) {
        return new Managed(this, token, name);
    }

    /** Creates a resource. */
    public Managed create(String token, String inputs) {
        Managed resource = resource(token);
        resource.up(inputs);
        return resource;
    }

    public Managed importing(String token, String id) {
        return get(token, id, "{}");
    }

    /** Reads an object as a program's {@code get} does. */
    public Managed get(String token, String id, String arguments) {
        Managed resource = resource(token).withState(new State(id, Props.of(arguments), Props.of(arguments)));
        if (!resource.refresh()) {
            throw new Failure("resource '" + id + "' does not exist");
        }
        return resource;
    }

    public Value invoke(String token, String arguments) {
        var request = InvokeRequest.newBuilder().setTok(token).setArgs(Structs.of(Props.of(arguments)));
        InvokeResponse response = call(rpc -> rpc.invoke(request.build()));
        refuse(response.getFailuresList());
        return Structs.toValue(response.getReturn());
    }

    /** The import IDs of the objects that a resource lists. */
    public Set<String> list(String token) {
        return call(rpc -> {
            var ids = new TreeSet<String>();
            rpc.list(ListRequest.newBuilder().setToken(token).build())
                    .forEachRemaining(one -> ids.add(one.getResult().getId()));
            return ids;
        });
    }

    public void cancel() {
        call(rpc -> rpc.cancel(Empty.getDefaultInstance()));
    }

    public List<String> warnings() {
        return logged(Operation.Level.WARNING);
    }

    /** The warnings about unmet needs, without the word that marks them. */
    public List<String> preflight() {
        return warnings().stream()
                .filter(text -> text.startsWith("preflight: "))
                .map(text -> text.substring("preflight: ".length()))
                .toList();
    }

    /** The warnings, and the messages that are none. */
    public List<String> said() {
        return messages.stream()
                .filter(m -> m.level() != Operation.Level.STATUS)
                .map(Message::text)
                .toList();
    }

    /** All that a resource with these inputs needs, as `purlin privileges` finds it. */
    public List<Need> survey(String token, Value inputs) {
        ResourceHandler<?> handler = session().resource(token);
        return handler.survey(
                "",
                handler.check("", Value.empty(), inputs, () -> Optional.of("")).value(),
                () -> {
                    throw new AssertionError("the resource could not be planned");
                });
    }

    /** The same provider, as a command opens it. */
    Session<?> session() {
        return Session.open(
                provider.orElseThrow(), settings, new Environment(environment), new Redactor(), Siblings.NONE);
    }

    public List<String> logged(Operation.Level level) {
        return messages.stream()
                .filter(m -> m.level() == level)
                .map(Message::text)
                .toList();
    }

    public ResourceProviderGrpc.ResourceProviderBlockingStub rpc() {
        return ResourceProviderGrpc.newBlockingStub(channel);
    }

    <T> T call(Function<ResourceProviderGrpc.ResourceProviderBlockingStub, T> call) {
        try {
            return call.apply(rpc());
        } catch (StatusRuntimeException e) {
            var failure = new Failure(String.valueOf(e.getStatus().getDescription()));
            failure.initCause(e);
            throw failure;
        }
    }

    Shape shape(String token) {
        return shape(provider.orElseThrow(), token);
    }

    static Shape shape(Provider<?, ?> provider, String token) {
        return Shape.of(Registry.of(provider).resources().stream()
                .filter(entry -> entry.spellings().stream()
                        .anyMatch(spelling -> spelling.token().equals(token)))
                .findFirst()
                .orElseThrow()
                .record());
    }

    static void refuse(List<CheckFailure> failures) {
        if (!failures.isEmpty()) {
            throw new Failure(failures.stream().map(CheckFailure::getReason).collect(Collectors.joining("\n")));
        }
    }

    @Override
    public void close() {
        channel.shutdownNow();
        stop.run();
    }
}
