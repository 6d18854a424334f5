package dev.purlin.consul.mesh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.CaseFormat;
import com.google.common.base.Splitter;
import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Demands;
import dev.purlin.consul.client.Tenancy;
import dev.purlin.kit.Act;
import dev.purlin.kit.Addition;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.PlainLifecycle;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.Write;
import dev.purlin.kit.properties.Meaning;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Edits one element of an entry's sources, by check-and-set. The entry comes with its first source and goes with its last. */
record IntentionSources(Consul consul) implements PlainLifecycle<IntentionSource> {
    private static final String KIND = "service-intentions";
    private static final Pattern ID = Pattern.compile("([^/]+)/([^/?]+)(?:\\?(.*))?");

    @Override
    public Optional<Existing> existing(IntentionSource declared) {
        return entry(declared)
                .find()
                .flatMap(live -> own(live, declared))
                .map(found -> says(found, declared)
                        ? Existing.takenOver(
                                "taking over the intention " + declared.id() + ", which is already as declared")
                        : Existing.named("the intention " + declared.id(), declared.id()));
    }

    @Override
    public String create(Create<IntentionSource> create) {
        IntentionSource declared = create.declared();
        edit(create, declared, present -> {
            if (present.isPresent()) {
                throw new ProviderException(Existing.named("the intention " + declared.id(), declared.id())
                        .message());
            }
            return Codec.encode(declared);
        });
        return declared.id();
    }

    @Override
    public Optional<IntentionSource> read(Ref<IntentionSource> ref) {
        return entry(ref.known())
                .find()
                .flatMap(live -> own(live, ref.known()))
                .map(found -> decode(found, ref.known()));
    }

    @Override
    public void update(Update<IntentionSource> update) {
        edit(update, update.declared(), present -> {
            JsonNode live = present.orElseThrow(update::gone);
            return Codec.encodeOnto(live, update.onto(decode(live, update.recorded())), update::overwrites);
        });
    }

    private void edit(Write<?> write, IntentionSource source, Function<Optional<JsonNode>, ObjectNode> change) {
        StoredEntry entry = entry(source);
        var sent = new ArrayList<JsonNode>();
        new EntryOrder(entry)
                .writing(
                        write.look(),
                        sent,
                        () -> inTurn(entry, () -> {
                            Optional<JsonNode> live = entry.find();
                            Optional<JsonNode> present = live.flatMap(found -> own(found, source));
                            if (present.filter(found -> says(found, source)
                                            || sent.stream().anyMatch(body -> says(found, decode(body, source))))
                                    .isEmpty()) {
                                ObjectNode written = change.apply(present.map(JsonNode::deepCopy));
                                sent.add(written);
                                ObjectNode body = without(live.orElseGet(Json::object), present);
                                body.withArrayProperty("Sources").add(written);
                                entry.put(body, live);
                            }
                        }));
    }

    @Override
    public void delete(Ref<IntentionSource> ref) {
        StoredEntry entry = entry(ref.known());
        inTurn(
                entry,
                () -> entry.find()
                        .ifPresent(live -> own(live, ref.known()).ifPresent(present -> {
                            ObjectNode rest = without(live, Optional.of(present));
                            if (rest.path("Sources").isEmpty()) {
                                entry.deleteAsRead(live);
                            } else {
                                entry.put(rest, Optional.of(live));
                            }
                        })));
    }

    /** The sources of one stack would otherwise keep failing each other's guards. */
    private void inTurn(StoredEntry entry, Runnable readThenWrite) {
        consul.turns().take(entry.address().text(), () -> {
            consul.requests().guarded(readThenWrite);
            return true;
        });
    }

    private static ObjectNode without(JsonNode entry, Optional<JsonNode> source) {
        ObjectNode rest = entry.deepCopy();
        rest.withArrayProperty("Sources").removeIf(one -> source.equals(Optional.of(one)));
        return rest;
    }

    private static Optional<JsonNode> own(JsonNode entry, IntentionSource source) {
        JsonNode wanted = Codec.encode(source);
        return entry.path("Sources")
                .valueStream()
                .filter(one -> ImpliedTenancy.isSameSource(one, wanted, entry))
                .findFirst();
    }

    private static boolean says(JsonNode live, IntentionSource source) {
        return Meaning.same(
                Shape.of(IntentionSource.class).type(), Records.toValue(decode(live, source)), Records.toValue(source));
    }

    /** What identifies it stays as it is known, whatever Consul has filled in. */
    private static IntentionSource decode(JsonNode live, IntentionSource known) {
        IntentionSource found = Codec.decode(live, IntentionSource.class);
        return new IntentionSource(
                known.destinationName(),
                known.sourceName(),
                known.sourceNamespace(),
                known.sourcePartition(),
                known.sourcePeer(),
                known.sourceSamenessGroup(),
                found.action(),
                found.permissions(),
                found.description(),
                known.tenancy());
    }

    private StoredEntry entry(IntentionSource source) {
        return new StoredEntry(consul.in(source), KIND, source.destinationName());
    }

    @Override
    public List<Need> needs(Act act, IntentionSource source, Look look) {
        return EntryNeeds.onIntentions(new Demands(consul, act, source), "destinationName", source.destinationName())
                .all();
    }

    @Override
    public List<Address> addresses(Ref<IntentionSource> ref) {
        return List.of(
                consul.in(ref).primary().addressOf("intention", ref.known().id()));
    }

    @Override
    public Ref<IntentionSource> locate(Ref<IntentionSource> given) {
        Ref<IntentionSource> ref = Tenancy.locate(given, 2);
        Matcher parts = ID.matcher(ref.id());
        if (!parts.matches()) {
            throw new ProviderException(
                    "the ID must be <destination>/<source>, with ?peer=<peer> for a source in another cluster");
        }
        Ref<IntentionSource> located =
                ref.with("destinationName", parts.group(1)).with("sourceName", parts.group(2));
        for (String part : Splitter.on('&').omitEmptyStrings().split(Objects.toString(parts.group(3), ""))) {
            String[] pair = part.split("=", 2);
            if (pair.length < 2 || !pair[0].matches("namespace|partition|peer|samenessGroup")) {
                throw new ProviderException(
                        "after the ? the ID takes namespace, partition, peer and samenessGroup, as in db/web?peer=east");
            }
            located = located.with(
                    "source" + CaseFormat.LOWER_CAMEL.to(CaseFormat.UPPER_CAMEL, pair[0]),
                    URLDecoder.decode(pair[1], UTF_8));
        }
        return located;
    }

    @Override
    public boolean grantsAccess() {
        return true;
    }

    @Override
    public List<Address> covers(Ref<IntentionSource> ref) {
        return List.of(entry(ref.known()).address(), place(ref, Codec.encode(ref.known())));
    }

    /** The entry's other sources, which no resource would otherwise answer for. */
    @Override
    public List<Addition> additions(Ref<IntentionSource> live, List<Addition> members) {
        return entry(live.known()).find().stream()
                .flatMap(entry -> entry.path("Sources").valueStream())
                .map(source -> new Addition(
                        "sources",
                        Value.Special.NULL,
                        source.path("Name").asText() + " to " + live.known().destinationName(),
                        List.of(place(live, source))))
                .toList();
    }

    private Address place(Ref<IntentionSource> ref, JsonNode source) {
        return Address.of(
                entry(ref.known()).address().text(),
                source.path("Name").asText(),
                source.path("Peer").asText());
    }
}
