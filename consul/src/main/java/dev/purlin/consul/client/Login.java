package dev.purlin.consul.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Stopwatch;
import dev.purlin.consul.login.AwsLogin;
import dev.purlin.consul.login.JwtLogin;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.value.Json;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A token from an auth method, fetched when it is first needed and given back at the end of the run. */
final class Login {
    private static final int LOGOUT_SECONDS = 3;
    // An agent that was told of no such token may remember that for acl.token_ttl, 30 seconds by default.
    private static final Duration SPREADING = Duration.ofSeconds(40);

    private final Consul anonymous;
    private final ConsulSettings settings;
    private final Environment environment;
    private volatile Optional<String> token = Optional.empty();
    private volatile Stopwatch age = Stopwatch.createUnstarted();

    Login(Consul anonymous, ConsulSettings settings, Environment environment) {
        this.anonymous = anonymous;
        this.settings = settings;
        this.environment = environment;
    }

    String token() {
        return anonymous.once("login", () -> {
            String secret = anonymous.secret(logIn());
            age = Operation.stopwatch();
            token = Optional.of(secret);
            return secret;
        });
    }

    /** Whether this is the login's token, and so new that some servers may not have it yet. */
    boolean isNew(Optional<String> secret) {
        return token.isPresent() && token.equals(secret) && age.elapsed().compareTo(SPREADING) < 0;
    }

    /** A failure is dropped: the run is over, and nobody is left to tell. */
    void logOut() {
        if (token.isPresent()) {
            Endpoint logout = inDatacenter(
                    anonymous.in(new Scope(Optional.empty(), Optional.empty(), Optional.empty(), token)), "acl/logout");
            CompletableFuture.supplyAsync(() -> logout.sendOnce("POST", Optional.empty()))
                    .orTimeout(LOGOUT_SECONDS, TimeUnit.SECONDS)
                    .handle((reply, failure) -> true)
                    .join();
        }
    }

    private String logIn() {
        if (settings.authLoginAws().isPresent()) {
            AwsLogin aws = settings.authLoginAws().get();
            String bearer = aws.bearer(environment, anonymous.connection.redactor);
            return exchange(aws.authMethod(), bearer, aws.meta(), new Tenancy(aws.namespace(), aws.partition()));
        }
        JwtLogin jwt = settings.authJwt().orElseThrow();
        return exchange(jwt.authMethod(), jwt.bearer(environment), jwt.meta(), Tenancy.NONE);
    }

    private String exchange(String method, String bearer, Map<String, String> meta, Tenancy tenancy) {
        ObjectNode body = Json.object().put("AuthMethod", method).put("BearerToken", anonymous.secret(bearer.strip()));
        meta.forEach((name, value) -> body.withObjectProperty("Meta").put(name, value));
        // The provider's namespace is where its resources go; a method that grants access to it often lies elsewhere.
        Endpoint login = inDatacenter(anonymous, "acl/login")
                .query("ns", unlessDefault(environment.or(tenancy.namespace(), "CONSUL_NAMESPACE")))
                .query("partition", unlessDefault(anonymous.in(tenancy).scope().partition()));
        try {
            return login.json(login.send("POST", Optional.of(Json.bytes(body))))
                    .required("SecretID")
                    .asText();
        } catch (ConsulException e) {
            // Not a ConsulException any more, so that no caller takes it for an answer about its own object.
            String why = switch (e.kind()) {
                case DENIED -> "no binding rule matches this identity";
                case ACL_NOT_FOUND -> "there is no such auth method in this datacenter";
                default -> e.getMessage();
            };
            throw new ProviderException("cannot log in through the auth method " + method + ": " + why, e);
        }
    }

    private static Endpoint inDatacenter(Consul consul, String path) {
        return consul.at(path).unscoped().query("dc", consul.scope().datacenter());
    }

    private static Optional<String> unlessDefault(Optional<String> name) {
        return name.filter(text -> !text.equals("default"));
    }
}
