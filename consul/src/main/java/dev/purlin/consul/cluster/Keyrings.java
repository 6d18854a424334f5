package dev.purlin.consul.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Demands;
import dev.purlin.consul.client.Endpoint;
import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Delete;
import dev.purlin.kit.Lack;
import dev.purlin.kit.Lifecycle;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Plan;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Step;
import dev.purlin.kit.Update;
import dev.purlin.kit.Words;
import dev.purlin.kit.value.Json;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

record Keyrings(Consul consul) implements Lifecycle<Keyring> {
    private static final String ID = "keyring";

    /** Serf's number for a member that has stopped answering without leaving. */
    private static final int FAILED = 4;

    @Override
    public Plan planCreate(Create<Keyring> create) {
        return Plan.of(rotation(create.declared(), Set.of())).onSuccess(() -> {
            create.exists(ID);
            long others = keys(pools(), "Keys")
                    .filter(key -> !key.equals(create.declared().canonical()))
                    .count();
            if (others > 0) {
                Operation.warn("the keyring keeps " + Words.count(others, "other key")
                        + ", which this stack did not install; `consul keyring -remove` takes one out");
            }
        });
    }

    @Override
    public Plan planUpdate(Update<Keyring> update) {
        Set<String> retired = Stream.concat(Stream.of(update.recorded()), update.earlier().stream())
                .map(Keyring::canonical)
                .filter(key -> !key.isEmpty() && !key.equals(update.declared().canonical()))
                .collect(Collectors.toSet());
        // Whatever a failed rotation has installed is retired by the next, whichever key that is for.
        return Plan.of(rotation(update.declared(), retired)).onFailure(failure -> update.reached(update.recorded()));
    }

    /** Each step does no harm when repeated, and begins only once every member has done the one before. */
    private List<Step> rotation(Keyring declared, Set<String> retired) {
        String key = declared.canonical();
        return List.of(
                Step.of("installing the key", () -> send("POST", key))
                        .needing(List.of(Need.of("", look -> absent().map(Lack::of)))),
                Step.of("switching to the key", () -> {
                    await(key, "Keys", "has");
                    send("PUT", key);
                }),
                Step.of("removing the old key", () -> {
                    await(key, "PrimaryKeys", "uses");
                    retired.forEach(old -> send("DELETE", old));
                }));
    }

    /** Consul counts only the members that are up. One that is down would come back with the old key alone. */
    private Optional<String> absent() {
        List<String> failed = Stream.concat(
                        consul.at("agent/members").unscoped().get().valueStream(), wanMembers())
                .filter(member -> member.path("Status").asInt() == FAILED)
                .map(member -> member.path("Name").asText())
                .toList();
        return Optional.of("cannot change the key while " + Words.some(failed)
                        + " is down and would miss it; bring it back, or remove it with `consul force-leave`")
                .filter(why -> !failed.isEmpty());
    }

    /** A client agent is in no such pool, and answers with nothing. */
    private Stream<JsonNode> wanMembers() {
        return consul.at("agent/members").unscoped().query("wan", 1).get().valueStream();
    }

    private void await(String key, String field, String verb) {
        consul.requests()
                .waiting("waiting until every member " + verb + " the key")
                .require(
                        () -> isEverywhere(pools(), field, key),
                        "not every member " + verb
                                + " the new key, so the old one stays; deploy again when all are up");
        absent().ifPresent(why -> {
            throw new ProviderException("this resource " + why);
        });
    }

    /** Before 1.9 Consul does not tell the primary keys, and its answer to the switch has to do. */
    private static boolean isEverywhere(JsonNode pools, String field, String key) {
        return pools.valueStream()
                .allMatch(pool -> !pool.hasNonNull(field)
                        || pool.path(field).path(key).asInt()
                                >= pool.path("NumNodes").asInt());
    }

    private void send(String method, String key) {
        endpoint().send(method, Optional.of(Json.bytes(Json.object().put("Key", consul.secret(key)))));
    }

    private JsonNode pools() {
        return endpoint().get();
    }

    private Endpoint endpoint() {
        return consul.at("operator/keyring").unscoped();
    }

    private Stream<String> keys(JsonNode pools, String field) {
        return pools.valueStream()
                .flatMap(pool -> pool.path(field).propertyStream())
                .map(key -> consul.secret(key.getKey()))
                .distinct();
    }

    /** The known key while all members have and use it; else the one that they do use, or none if that cannot be told. */
    @Override
    public Optional<Keyring> read(Ref<Keyring> ref) {
        JsonNode pools = pools();
        List<String> primary = keys(pools, pools.path(0).hasNonNull("PrimaryKeys") ? "PrimaryKeys" : "Keys")
                .toList();
        String key = Stream.concat(
                        Stream.of(ref.known().canonical()), primary.stream().filter(only -> primary.size() == 1))
                .filter(one -> isEverywhere(pools, "Keys", one) && isEverywhere(pools, "PrimaryKeys", one))
                .findFirst()
                .orElse("");
        if (key.isEmpty() && !ref.isRecorded()) {
            throw new ProviderException(
                    "Consul does not tell which of its keys is in use; declare the keyring with that one instead");
        }
        return Optional.of(new Keyring(key));
    }

    @Override
    public Plan planDelete(Delete<Keyring> delete) {
        return Plan.of(Step.of("leaving it", () -> Operation.info("the gossip key stays in use")));
    }

    @Override
    public List<Need> needs(Act act, Keyring keyring, Look look) {
        return act == Act.DELETE
                ? List.of()
                : new Demands(consul, act, keyring)
                        .on("keyring")
                        .atMost("node", "", true, false)
                        .all();
    }

    @Override
    public List<Address> addresses(Ref<Keyring> ref) {
        return List.of(Address.of(ID));
    }
}
