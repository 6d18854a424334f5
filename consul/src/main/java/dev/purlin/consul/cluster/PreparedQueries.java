package dev.purlin.consul.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Demands;
import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.PlainLifecycle;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.shape.Records;
import java.util.List;
import java.util.Optional;

final class PreparedQueries implements PlainLifecycle<PreparedQuery> {
    private static final String PATH = "query";

    private final Consul consul;

    PreparedQueries(Consul consul) {
        this.consul = consul;
    }

    @Override
    public Optional<Existing> existing(PreparedQuery declared) {
        return new Numbered(consul.in(declared), PATH)
                .existing("Name", declared.name(), "a query named " + declared.name());
    }

    @Override
    public String create(Create<PreparedQuery> create) {
        PreparedQuery query = create.declared();
        return new Numbered(consul.in(query), PATH).create(Codec.encode(query), "/Name", "/Service/Service");
    }

    @Override
    public Optional<PreparedQuery> read(Ref<PreparedQuery> ref) {
        return in(ref).find(ref.id()).map(json -> decode(json, ref));
    }

    @Override
    public void update(Update<PreparedQuery> update) {
        Ref<PreparedQuery> ref = update.ref();
        in(ref).edit(update, live -> {
            if (hidesToken(live) && update.recorded().storedToken().orElse("").isEmpty()) {
                // An update replaces the whole query, and a token that cannot be read cannot be sent back.
                update.overwrites(List.of("storedToken (which only a token with acl:write can see)"));
            }
            return Codec.changed(live, decode(live, ref), update);
        });
    }

    @Override
    public List<Need> needs(Act act, PreparedQuery query, Look look) {
        // A template without a name answers for every name.
        Demands demands = new Demands(consul, act, query);
        return (query.name().isEmpty()
                        ? demands.atMost("query", "", true, true)
                        : demands.on("name", "query", query.name()))
                .all();
    }

    @Override
    public List<Address> addresses(Ref<PreparedQuery> ref) {
        return List.of(Address.of("prepared query", ref.id()));
    }

    @Override
    public void delete(Ref<PreparedQuery> ref) {
        in(ref).delete(ref.id());
    }

    /** A query with a session belongs to whoever holds that. */
    @Override
    public List<Listed> list() {
        return consul.at(PATH)
                .get()
                .valueStream()
                .filter(query -> query.path("Session").asText().isEmpty())
                .map(query ->
                        new Listed(query.path("ID").asText(), query.path("Name").asText()))
                .toList();
    }

    private PreparedQuery decode(JsonNode json, Ref<PreparedQuery> ref) {
        PreparedQuery live = Codec.decode(json, PreparedQuery.class);
        if (hidesToken(json)) {
            return Records.with(live, "storedToken", ref.known().storedToken());
        }
        live.storedToken().ifPresent(consul::secret);
        return live;
    }

    private static boolean hidesToken(JsonNode query) {
        return query.path("Token").asText().equals("<hidden>");
    }

    private Numbered in(Ref<PreparedQuery> ref) {
        return new Numbered(consul.in(ref), PATH);
    }
}
