package dev.purlin.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.purlin.cli.Deviation.Sort;
import dev.purlin.cli.Deviation.Subject;
import dev.purlin.kit.Address;
import dev.purlin.kit.Glance;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.host.Inspector;
import dev.purlin.kit.host.Session;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** One comparison of an estate with its servers. */
final class Audit {
    private static final int AT_ONCE = 16;

    /** The cluster is empty where only one provider of its kind is about, and unknown if it did not answer. */
    private record Post(Estate.Reach reach, Optional<String> cluster, List<String> gaps) {
        Inspector<?> inspector(String token) {
            return reach.session().get().resource(token).inspector();
        }
    }

    private record Claim(Target target, Optional<String> cluster, Address address) {}

    private final Redactor redactor;
    private final Predicate<String> ignored;
    private final BiConsumer<Integer, Integer> progress;
    private final Glance glance = new Glance();
    private final Set<Claim> claims = ConcurrentHashMap.newKeySet();

    /** The kinds of which a resource could not say what it covers, so that none of their objects is known to be unmanaged. */
    private final Set<String> unclear = ConcurrentHashMap.newKeySet();

    Audit(Redactor redactor, Predicate<String> ignored, BiConsumer<Integer, Integer> progress) {
        this.redactor = redactor;
        this.ignored = ignored;
        this.progress = progress;
    }

    List<Deviation> of(List<Estate.Reach> reaches) {
        List<Post> posts = all(
                reaches,
                reach -> post(
                        reach,
                        reaches.stream()
                                        .filter(other -> other.target() == reach.target())
                                        .count()
                                == 1));
        posts.forEach(post -> post.reach().resources().forEach(held -> claim(post, held.resource())));
        var work = new ArrayList<Supplier<List<Deviation>>>();
        for (Post post : posts) {
            post.reach().resources().forEach(held -> work.add(() -> inspect(post, held)));
        }
        posts.stream()
                .collect(Collectors.groupingBy(
                        post -> List.of(post.reach().target(), post.cluster()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .forEach(peers -> {
                    Post first = peers.get(0);
                    // Providers of one cluster make up for each other, as the one that bootstraps it has no token.
                    if (peers.stream().noneMatch(post -> post.gaps().isEmpty())) {
                        peers.forEach(post -> work.add(() -> unreadable(
                                new Subject(
                                        post.reach().target().plugin(),
                                        post.reach().name(),
                                        "",
                                        "",
                                        Optional.empty(),
                                        false),
                                post.gaps())));
                    }
                    if (first.cluster().isPresent()) {
                        new Survey(first.reach().session().get(), redactor)
                                .tokens().stream()
                                        .filter(token ->
                                                !unclear.contains(token) && !ignored.test(Survey.kindOf(token) + " \0"))
                                        .forEach(token -> work.add(() -> strays(peers, token)));
                    }
                });
        var done = new AtomicInteger();
        return all(work, one -> {
                    List<Deviation> found = one.get();
                    progress.accept(done.incrementAndGet(), work.size());
                    return found;
                })
                .stream()
                .flatMap(List::stream)
                .filter(found ->
                        found.sort() == Sort.UNREADABLE || found.labels().noneMatch(ignored))
                .distinct()
                .sorted(Comparator.comparing(found -> !found.isAddedAccess()))
                .toList();
    }

    private Post post(Estate.Reach reach, boolean alone) {
        var gaps = new ArrayList<String>();
        return new Post(
                reach,
                attempt(gaps, () -> {
                    Session<?> session = reach.session().get();
                    gaps.addAll(session.blindSpots());
                    return alone ? "" : session.cluster();
                }),
                gaps);
    }

    private void claim(Post post, StackResource resource) {
        attempt(new ArrayList<>(), () -> post.inspector(resource.type()).covers(resource.state()))
                .ifPresentOrElse(
                        addresses -> addresses.forEach(
                                address -> claims.add(new Claim(post.reach().target(), post.cluster(), address))),
                        () -> unclear.add(resource.type()));
    }

    /** What a provider that did not answer covers may be in any cluster. */
    private boolean isCovered(Post post, Address address) {
        Target target = post.reach().target();
        return claims.contains(new Claim(target, post.cluster(), address))
                || claims.contains(new Claim(target, Optional.empty(), address));
    }

    private List<Deviation> inspect(Post post, Estate.Held held) {
        StackResource resource = held.resource();
        var gaps = new CopyOnWriteArrayList<>(post.cluster().isEmpty() ? post.gaps() : List.of());
        Optional<Inspector<?>> inspector =
                gaps.isEmpty() ? attempt(gaps, () -> post.inspector(resource.type())) : Optional.empty();
        var subject = new Subject(
                resource.type(),
                resource.name(),
                redactor.clean(resource.state().id()),
                resource.urn(),
                held.stack(),
                inspector.filter(Inspector::grantsAccess).isPresent());
        var found = new ArrayList<Deviation>();
        inspector
                .flatMap(own -> attempt(gaps, () -> own.inspect(resource.state(), resource.ignored())))
                .flatMap(read -> read)
                .ifPresentOrElse(
                        inspection -> {
                            inspection
                                    .changed()
                                    .forEach(change -> found.add(new Deviation(
                                            Sort.CHANGED,
                                            subject,
                                            redactor.clean(change.path()),
                                            "",
                                            shown(change.recorded()),
                                            shown(change.live()))));
                            inspection.additions().stream()
                                    .filter(added ->
                                            added.addresses().stream().noneMatch(address -> isCovered(post, address)))
                                    .forEach(added -> found.add(Deviation.of(
                                            Sort.UNMANAGED, subject, added.property(), redactor.clean(added.name()))));
                        },
                        () -> {
                            if (gaps.isEmpty()) {
                                found.add(Deviation.of(Sort.MISSING, subject, "", ""));
                            }
                        });
        found.addAll(unreadable(subject, gaps));
        return found;
    }

    private List<Deviation> strays(List<Post> peers, String token) {
        var found = new ArrayList<Deviation>();
        var failures = new ArrayList<Deviation>();
        boolean whole = false;
        for (Post post : peers) {
            var gaps = new CopyOnWriteArrayList<String>();
            attempt(gaps, () -> post.inspector(token).strays(address -> isCovered(post, address)))
                    .orElse(List.of())
                    .forEach(object -> found.add(Deviation.of(
                            Sort.UNMANAGED,
                            new Subject(
                                    token,
                                    redactor.clean(object.name()),
                                    redactor.clean(object.importId()),
                                    "",
                                    Optional.empty(),
                                    post.inspector(token).grantsAccess()),
                            "",
                            "")));
            failures.addAll(unreadable(new Subject(token, "*", "", "", Optional.empty(), false), gaps));
            whole |= gaps.isEmpty();
        }
        found.addAll(whole ? List.of() : failures);
        return found;
    }

    private List<Deviation> unreadable(Subject subject, List<String> gaps) {
        return gaps.stream()
                .map(gap -> Deviation.of(Sort.UNREADABLE, subject, "", redactor.clean(gap)))
                .toList();
    }

    private JsonNode shown(Value value) {
        return value.hasSecret() ? new TextNode("[secret]") : Json.of(cleaned(value));
    }

    private Value cleaned(Value value) {
        return value instanceof Value.Str text ? new Value.Str(redactor.clean(text.value())) : value.map(this::cleaned);
    }

    private <T> Optional<T> attempt(List<String> gaps, Supplier<T> read) {
        try {
            return Optional.of(glance.at(gaps::add, read));
        } catch (ProviderException e) {
            gaps.add(String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    private static <T, U> List<U> all(List<T> items, Function<T, U> work) {
        ExecutorService pool = Executors.newFixedThreadPool(AT_ONCE);
        try {
            return items.stream()
                    .map(item -> CompletableFuture.supplyAsync(() -> work.apply(item), pool))
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .toList();
        } finally {
            pool.shutdownNow();
        }
    }
}
