package dev.purlin.cli;

import dev.purlin.kit.host.Session;
import dev.purlin.kit.host.Siblings;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The resources of some stacks, by the provider that reaches them. Providers with equal settings are one. */
final class Estate implements AutoCloseable {
    /** The name of the stack is empty for the selected one. */
    record Held(Optional<String> stack, StackResource resource) {}

    /** {@code session} throws if the settings are refused. */
    record Reach(Target target, String name, Supplier<Session<?>> session, List<Held> resources) {}

    final Redactor redactor = new Redactor();

    private final Purlin purlin;
    private final List<Optional<String>> stacks;
    private final Map<List<Object>, Session<?>> sessions = new ConcurrentHashMap<>();

    Estate(Purlin purlin, List<String> stacks) {
        this.purlin = purlin;
        this.stacks = stacks.isEmpty()
                ? List.of(Optional.empty())
                : stacks.stream().distinct().map(Optional::of).toList();
    }

    /** Reads the states anew. As in a refresh, a provider has the settings that the state records. */
    List<Reach> read() {
        var reaches = new LinkedHashMap<List<Object>, Reach>();
        for (Optional<String> stack : stacks) {
            List<StackResource> all = StackResource.export(new PulumiCli(purlin, stack), redactor);
            Map<String, List<StackResource>> byProvider = all.stream()
                    .filter(resource -> !resource.external())
                    .collect(Collectors.groupingBy(StackResource::provider));
            for (StackResource provider : all) {
                Stream.of(Target.values())
                        .filter(target -> provider.type().equals("pulumi:providers:" + target.plugin()))
                        .forEach(target -> {
                            Value settings = provider.settings().with("version", Value.Special.NULL);
                            List<Object> key = List.of(target, settings);
                            Reach reach = reaches.computeIfAbsent(
                                    key,
                                    unused -> new Reach(
                                            target,
                                            provider.name().matches("default(_.*)?")
                                                    ? target.toString()
                                                    : provider.name(),
                                            () -> sessions.computeIfAbsent(
                                                    key,
                                                    also -> Session.open(
                                                            target.provider(),
                                                            settings,
                                                            purlin.environment,
                                                            redactor,
                                                            Siblings.NONE)),
                                            new ArrayList<>()));
                            byProvider
                                    .getOrDefault(provider.urn(), List.of())
                                    .forEach(resource -> reach.resources().add(new Held(stack, resource)));
                        });
            }
        }
        return List.copyOf(reaches.values());
    }

    /** Those that have been opened. */
    Collection<Session<?>> sessions() {
        return sessions.values();
    }

    @Override
    public void close() {
        sessions.values().forEach(Session::close);
    }
}
