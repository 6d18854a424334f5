package dev.purlin.consul.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.Address;
import dev.purlin.kit.Ref;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.provider.Placement;
import dev.purlin.kit.request.RequestFailure;
import dev.purlin.kit.request.Requests;
import dev.purlin.kit.request.Turns;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.value.Json;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A Consul agent, seen from one scope. Views in other scopes share its connections. */
public final class Consul {
    final Connection connection;
    /** The record that this view's requests are about, whose {@link Needs} explain a refusal. */
    final Class<?> subject;

    private final Scope own;
    private final boolean tokenMayBeStale;

    private Consul(Connection connection, Class<?> subject, Scope own, boolean tokenMayBeStale) {
        this.subject = subject;
        this.connection = connection;
        this.own = own;
        this.tokenMayBeStale = tokenMayBeStale;
    }

    public static Consul connect(ConsulSettings settings, Environment environment, Redactor redactor) {
        Consul direct = over(new Connection(settings, environment, redactor, Optional.empty()));
        return settings.logsIn()
                ? over(new Connection(
                        settings, environment, redactor, Optional.of(new Login(direct, settings, environment))))
                : direct;
    }

    private static Consul over(Connection connection) {
        return new Consul(connection, Scope.class, Scope.NONE, false);
    }

    /** Where the provider's settings put the objects that name no place. */
    public Placement<Consul> placement() {
        return new ProviderPlace(this);
    }

    /** Gives back the token from a login, if there was one. */
    public void logOut() {
        connection.login.ifPresent(Login::logOut);
    }

    /** The view that a record's {@code datacenter}, {@code namespace}, {@code partition} and {@code token} ask for. */
    public Consul in(Record declared) {
        return new Consul(
                connection,
                declared.getClass(),
                Records.convert(declared, Scope.class).or(own),
                tokenMayBeStale);
    }

    /** The view for a recorded object. If its own token has been revoked since, the provider's is used. */
    public Consul in(Ref<?> ref) {
        return new Consul(
                connection, ref.known().getClass(), ref.as(Scope.class).or(own), true);
    }

    /** The same view with another token. */
    public Consul as(String token) {
        return in(new Scope(Optional.empty(), Optional.empty(), Optional.empty(), Optional.of(secret(token))));
    }

    /** Another agent, reached with the provider's other settings and its token. */
    public Consul through(String address) {
        Connection other = once(
                "agent at " + address,
                () -> new Connection(
                        Records.with(connection.settings, "address", address),
                        connection.environment,
                        connection.redactor,
                        connection.login));
        return new Consul(other, subject, own, tokenMayBeStale);
    }

    /** The same view in another datacenter; an empty name changes nothing. */
    private Consul inDatacenter(String name) {
        var elsewhere = new Scope(Optional.of(name), Optional.empty(), Optional.empty(), Optional.empty());
        return new Consul(connection, subject, elsewhere.or(own), tokenMayBeStale);
    }

    /** The scope in force, with the provider's defaults. */
    public Scope scope() {
        return own.or(connection.defaults());
    }

    /** The same without logging in, and so perhaps without a token. */
    Scope configuredScope() {
        return own.or(connection.configured);
    }

    /** The endpoint at a fixed path, below {@code /v1/} unless it starts with a slash, followed by names that are encoded as one segment each. */
    public Endpoint at(String path, String... names) {
        return new Endpoint(
                this,
                path
                        + Arrays.stream(names)
                                .map(name -> "/" + PathName.segment(name))
                                .collect(Collectors.joining()));
    }

    /** The datacenter that this view's requests go to. */
    public String datacenter() {
        return scope().datacenter().orElseGet(this::agentDatacenter);
    }

    public String agentDatacenter() {
        return agent().isMissingNode()
                // The list needs no permission and is sorted by distance, so the agent's own comes first.
                ? once(
                        "datacenter",
                        () -> at("catalog/datacenters").unscoped().get().path(0).asText())
                : agent().path("Config").path("Datacenter").asText();
    }

    /** The same view in the primary datacenter, where Consul sends the writes of whatever it replicates. */
    public Consul primary() {
        return inDatacenter(new Replication(this).source());
    }

    /** The namespace and partition as fields, for the endpoints that do not read them from the query. */
    public ObjectNode tenancyFields() {
        ObjectNode fields = Json.object();
        for (Map.Entry<String, String> parameter : new Edition(this).parameters()) {
            if (!parameter.getKey().equals("dc")) {
                fields.put(parameter.getKey().equals("ns") ? "Namespace" : "Partition", parameter.getValue());
            }
        }
        return fields;
    }

    /** What the agent says about itself, asked once; a missing node if the token may not read that. */
    public JsonNode agent() {
        return once("agent for " + scope().token(), () -> {
            try {
                return at("agent/self").unscoped().get();
            } catch (ConsulException e) {
                if (e.kind() != ConsulException.Kind.DENIED) {
                    throw e;
                }
                return MissingNode.getInstance();
            }
        });
    }

    /** Whether this server's edition has the listing, such as {@code namespaces}. */
    public boolean offers(String listing) {
        return once("has " + listing, () -> new Edition(this).has(listing));
    }

    /** Works something out once for this provider's run. */
    public <T> T once(String name, Supplier<T> compute) {
        return connection.turns.once(name, compute);
    }

    /** The address of an object in this scope. */
    public Address addressOf(String kind, Object... names) {
        Scope scope = scope();
        String place = kind + " in " + datacenter() + "/" + scope.partition().orElse("default") + "/"
                + scope.namespace().orElse("default");
        return Address.of(place, names);
    }

    /** The mesh's trust domain, which federated datacenters share; without a mesh, the addresses of the servers. */
    public String cluster() {
        return once("cluster", () -> {
            try {
                return at("connect/ca/roots")
                        .unscoped()
                        .get()
                        .path("TrustDomain")
                        .asText();
            } catch (ConsulException e) {
                if (e.fate() != RequestFailure.Fate.REFUSED) {
                    throw e;
                }
                return at("status/peers")
                        .unscoped()
                        .get()
                        .valueStream()
                        .map(JsonNode::asText)
                        .sorted()
                        .toList()
                        .toString();
            }
        });
    }

    /** Keeps a credential that was learned from the server out of messages. */
    public String secret(String credential) {
        return connection.redactor.add(credential);
    }

    /** The agent, as a message names it. */
    public String address() {
        return connection.http.address();
    }

    public boolean verifiesTls() {
        return connection.http.verifiesTls();
    }

    public Requests requests() {
        return connection.requests;
    }

    public Turns turns() {
        return connection.turns;
    }

    /** Whether this run has sent anything that may have changed an ACL object. */
    public boolean hasWritten() {
        return connection.written.get();
    }

    boolean hasNewToken() {
        return connection.login.filter(login -> login.isNew(scope().token())).isPresent();
    }

    /** The same view with the provider's token, if this one has a recorded token of its own. */
    Optional<Consul> withProviderToken() {
        return own.token()
                .filter(token -> tokenMayBeStale)
                .map(token -> new Consul(
                        connection,
                        subject,
                        new Scope(own.datacenter(), own.namespace(), own.partition(), Optional.empty()),
                        false));
    }
}
