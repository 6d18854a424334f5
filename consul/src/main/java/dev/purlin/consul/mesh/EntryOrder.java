package dev.purlin.consul.mesh;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Stopwatch;
import dev.purlin.consul.client.ConsulException;
import dev.purlin.kit.Address;
import dev.purlin.kit.Look;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Words;
import dev.purlin.kit.request.Wait;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Consul holds each config entry against the others, and the engine writes them all at once. So one that comes too early waits. */
record EntryOrder(StoredEntry entry) {
    private static final Duration LONGEST = Duration.ofMinutes(2);

    /** A program may take this long to declare its next entry, and the engine to begin its next delete. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private static final Pattern QUOTED = Pattern.compile("\"([^\"]+)\"");
    private static final Pattern SUBSET =
            Pattern.compile("service \"([^\"]+)\" does not have a subset named \"([^\"]+)\"");
    private static final Set<String> NAMING = Set.of("service", "name");

    /** What a resource that writes the entry provides. */
    static Address named(String kind, String name) {
        return Address.of("config entry", kind, name.toLowerCase(Locale.ROOT));
    }

    /** {@code sent} holds what the write has tried so far. */
    void writing(Look look, List<JsonNode> sent, Runnable write) {
        repeat(
                write,
                refusal -> look.awaits(Stream.concat(
                                Stream.of(named("proxy-defaults", "global")),
                                mentioned(sent, refusal)
                                        .flatMap(name -> Stream.of(
                                                        "service-defaults", "service-resolver", "jwt-provider")
                                                .map(kind -> named(kind, name))))
                        .toArray(Address[]::new)),
                refusal -> entry + " " + missing(sent, refusal));
    }

    /** The engine announces no deletes, so this waits for as long as others of the provider get done. */
    void deleting(Runnable delete) {
        AtomicLong done = entry.consul().once("config entries deleted", AtomicLong::new);
        var seen = new AtomicLong(done.get());
        repeat(
                delete,
                refusal -> seen.getAndSet(done.get()) != seen.get(),
                refusal ->
                        entry + " is still needed by another entry; delete that one first, or make it depend on this");
        done.incrementAndGet();
    }

    private void repeat(Runnable work, Predicate<ConsulException> hope, Function<ConsulException, String> lead) {
        Stopwatch hopeless = Operation.stopwatch();
        new Wait(LONGEST, "waiting for other config entries of this run")
                .poll(() -> attempt(work), refusal -> {
                    if (refusal.filter(hope).isPresent()) {
                        hopeless.reset().start();
                    }
                    return refusal.isEmpty() || hopeless.elapsed().compareTo(GRACE) > 0;
                })
                .ifPresent(refusal -> {
                    throw new ProviderException(lead.apply(refusal) + ". " + refusal.getMessage(), refusal);
                });
    }

    private static Optional<ConsulException> attempt(Runnable work) {
        try {
            work.run();
            return Optional.empty();
        } catch (ConsulException e) {
            if (e.kind() != ConsulException.Kind.OUT_OF_ORDER) {
                throw e;
            }
            return Optional.of(e);
        }
    }

    private Stream<String> mentioned(List<JsonNode> sent, ConsulException refusal) {
        return Stream.concat(
                        names(sent, NAMING),
                        QUOTED.matcher(refusal.body()).results().map(name -> name.group(1)))
                .distinct();
    }

    private Stream<String> names(List<JsonNode> sent, Set<String> fields) {
        return Stream.concat(
                        Stream.of(entry.name()),
                        sent.stream().skip(Math.max(0, sent.size() - 1)).flatMap(body -> names(body, fields)))
                .distinct();
    }

    private static Stream<String> names(JsonNode node, Set<String> fields) {
        return Stream.concat(
                node.propertyStream()
                        .filter(field -> fields.contains(EntryJson.fold(field.getKey())))
                        .map(field -> field.getValue().asText())
                        .filter(name -> !name.isEmpty()),
                node.valueStream().flatMap(child -> names(child, fields)));
    }

    private String missing(List<JsonNode> sent, ConsulException refusal) {
        Matcher subset = SUBSET.matcher(refusal.body());
        if (subset.find()) {
            return "lacks the subset " + subset.group(2) + " in the service-resolver entry " + subset.group(1)
                    + ", which no resource of this run gives it";
        }
        List<String> silent = entry.kind().matches("service-(splitter|router|intentions)")
                        && refusal.body().contains("protocol")
                ? names(sent, Set.of("service"))
                        .filter(name -> new StoredEntry(entry.consul(), "service-defaults", name)
                                .find()
                                .filter(found ->
                                        !found.path("Protocol").asText().matches("tcp|"))
                                .isEmpty())
                        .toList()
                : List.of();
        return silent.isEmpty()
                ? "does not go with the other entries, and no resource of this run changes that"
                : "needs HTTP, and no resource of this run sets it; declare a service-defaults entry with the protocol http for "
                        + Words.some(silent) + ", or set that protocol in proxy-defaults";
    }
}
