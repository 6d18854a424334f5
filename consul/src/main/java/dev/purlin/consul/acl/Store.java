package dev.purlin.consul.acl;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Maps;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.ConsulException;
import dev.purlin.consul.client.Endpoint;
import dev.purlin.consul.client.Replication;
import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Reference;
import dev.purlin.kit.request.RequestFailure.Fate;
import dev.purlin.kit.request.SharedRead;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;

/** The objects of one kind. Whatever a decision rests on is read from the original, never from a replica. */
final class Store {

    private static final Duration RIVAL_DELAY = Duration.ofMillis(250);

    private final Consul own;
    private final Kind kind;
    private final Replication replication;

    Store(Consul own, Kind kind) {
        this.own = own;
        this.kind = kind;
        this.replication = new Replication(own);
    }

    /** Empty also while Consul is deleting the object in the background. */
    Optional<JsonNode> find(String key) {
        return at(holderOf(key), key).find().filter(object -> !isDying(object));
    }

    /** The same for a refresh, which takes many objects from one listing until the run writes. Absence is still proven. */
    Optional<JsonNode> recall(String key, Object reader) {
        String name = kind.path() + " in " + own.scope() + " for " + own.scope().token();
        if (!kind.isListedWhole() || own.hasWritten()) {
            return find(key);
        }
        return own.once(
                        "all of " + name,
                        () -> new SharedRead<Map<String, JsonNode>>(() -> Maps.uniqueIndex(list(), kind::keyOf)))
                .ifMany(reader)
                .map(all -> all.get(key))
                .or(() -> find(key));
    }

    List<JsonNode> list() {
        return isSupported() ? listIn(holder()) : List.of();
    }

    /** Older servers cannot read a policy by name. */
    Optional<JsonNode> named(String name) {
        return namedIn(holder(), name);
    }

    /** That an object with this name or key exists. */
    Need existence(String property, String spelling) {
        return new Reference(property, kind.noun(), spelling, kind.named(spelling), look -> {
            boolean isKey = Uuid.matches(spelling);
            if (isKey
                    && look.once(
                            kind.path() + " " + spelling + " in " + own.scope(),
                            () -> find(spelling).isPresent())) {
                return Optional.empty();
            }
            if (kind.key().equals("AccessorID")) {
                return Optional.of(List.of());
            }
            List<String> names = look.once(
                    kind.listing() + " in " + own.scope(),
                    () -> list().stream()
                            .map(object -> object.path("Name").asText())
                            .toList());
            return names.stream().anyMatch(spelling::equalsIgnoreCase)
                    ? Optional.empty()
                    : Optional.of(isKey ? List.of() : names);
        });
    }

    /** For lookups, which must work with a token that only this datacenter knows: the replica is asked first. */
    JsonNode lookUp(String key) {
        return at(own, key).find().or(() -> find(key)).orElseThrow(() -> kind.missing(key));
    }

    JsonNode lookUpNamed(String name) {
        return namedIn(own, name).or(() -> named(name)).orElseThrow(() -> kind.missing("named " + name));
    }

    /** Returns the new object as it is stored. The lookup finds it if the reply is lost. */
    JsonNode create(JsonNode body, Supplier<Optional<JsonNode>> lookup) {
        requireSupport();
        return holder().at(kind.path()).create("PUT", body, lookup);
    }

    /**
     * Rewrites an object; false if it is not there. The change answers empty when nothing is left to do. For want of a
     * check-and-set, this run's edits take turns, and one that another writer follows at once is worked out again.
     */
    boolean edit(String key, Function<JsonNode, Optional<ObjectNode>> change) {
        return inTurn(key, () -> own.requests().repeat(() -> editOnce(key, change, Duration.ZERO), Fate.STALE));
    }

    /**
     * An edit of links, which several stacks may each own a part of. Without the lock, a rival that read the object
     * before our write could still write over it, so the second look waits for that.
     */
    boolean editLinks(String key, Function<JsonNode, Optional<ObjectNode>> change) {
        return inTurn(
                key,
                () -> new StackLock(holderOf(key), kind.path() + "/" + key)
                        .run(held -> own.requests()
                                .repeat(() -> editOnce(key, change, held ? Duration.ZERO : RIVAL_DELAY), Fate.STALE)));
    }

    /**
     * The same for one link, whose change answers empty exactly when it is done. Consul answers a write with what it holds
     * by then, which may be a rival's object under the rival's index, so the result is looked at too.
     */
    boolean editLink(String key, Function<JsonNode, Optional<ObjectNode>> change) {
        return own.requests()
                .repeat(
                        () -> {
                            boolean found = editLinks(key, change);
                            if (find(key).flatMap(change).isPresent()) {
                                throw rewritten(key);
                            }
                            return found;
                        },
                        Fate.STALE);
    }

    private ConsulException rewritten(String key) {
        return ConsulException.stale(
                "something else keeps rewriting the " + kind.noun() + " " + key + "; try again when it has finished");
    }

    private boolean editOnce(String key, Function<JsonNode, Optional<ObjectNode>> change, Duration beforeLooking) {
        Endpoint endpoint = at(holderOf(key), key);
        var found = new AtomicBoolean();
        Optional<JsonNode> written = endpoint.rewrite(() -> {
                    Optional<JsonNode> live = endpoint.find().filter(object -> !isDying(object));
                    found.set(live.isPresent());
                    return live.flatMap(change);
                })
                .map(reply -> endpoint.json(reply).path("ModifyIndex"));
        if (written.isPresent()) {
            Operation.sleep(beforeLooking);
            if (!endpoint.find().map(now -> now.path("ModifyIndex")).equals(written)) {
                throw rewritten(key);
            }
        }
        return found.get();
    }

    <T> T inTurn(String key, Supplier<T> work) {
        return own.turns().take(kind.path() + "/" + key.toLowerCase(Locale.ROOT), work);
    }

    void delete(String key) {
        at(holderOf(key), key).delete();
    }

    /** Waits while Consul is emptying a deleted object, whose name stays taken until then. */
    void awaitRemoval(String key) {
        own.requests()
                .waiting("waiting for Consul to empty the " + kind.noun())
                .require(
                        () -> at(holder(), key).find().filter(Store::isDying).isEmpty(),
                        "Consul is still deleting the " + kind.noun() + " " + key
                                + "; run this again later, or raise PURLIN_RETRY_TIMEOUT");
    }

    /** Waits until this datacenter shows the object as the original is, so that dependents can use it. */
    void awaitReplica(String key) {
        if (kind.home() != Kind.Home.OWN) {
            replication.await(
                    "the " + kind.noun() + " " + key,
                    () -> at(own, key)
                            .find()
                            .map(Store::content)
                            .equals(find(key).map(Store::content)));
        }
    }

    /** The same, for an object that may have been written through another datacenter. */
    void awaitReplicaNamed(String name) {
        replication.await(
                "the " + kind.noun() + " " + name,
                () -> namedIn(own, name).isPresent() || named(name).isEmpty());
    }

    void requireSupport() {
        if (!isSupported()) {
            throw new ProviderException(kind.noun() + "s need " + kind.needs() + ", which this server is not");
        }
    }

    private boolean isSupported() {
        return kind.needs().isEmpty() || own.offers(kind.listing());
    }

    private Consul holder() {
        return kind.home() == Kind.Home.OWN ? own : own.primary();
    }

    private Consul holderOf(String key) {
        requireSupport();
        boolean local = kind.home() == Kind.Home.EITHER
                && replication.isSecondary()
                && at(own, key)
                        .find()
                        .filter(token -> token.path("Local").asBoolean())
                        .isPresent();
        return local ? own : holder();
    }

    private Endpoint at(Consul datacenter, String key) {
        return datacenter.at(kind.path(), key);
    }

    private List<JsonNode> listIn(Consul datacenter) {
        return datacenter
                .at(kind.listing())
                .get()
                .valueStream()
                .filter(object -> !isDying(object))
                .toList();
    }

    private Optional<JsonNode> namedIn(Consul datacenter, String name) {
        return listIn(datacenter).stream()
                .filter(object -> object.path("Name").asText().equals(name))
                .findFirst()
                .flatMap(object -> at(datacenter, kind.keyOf(object)).find());
    }

    private static boolean isDying(JsonNode object) {
        return object.hasNonNull("DeletedAt");
    }

    /** What an original and its replica have in common; each datacenter has indexes of its own. */
    private static JsonNode content(JsonNode object) {
        return object.has("Hash")
                ? object.path("Hash")
                : object.<ObjectNode>deepCopy().remove(List.of("CreateIndex", "ModifyIndex"));
    }
}
