package dev.purlin.consul.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.purlin.kit.Environment;
import dev.purlin.kit.Redactor;
import dev.purlin.kit.TextFiles;
import dev.purlin.kit.http.Http;
import dev.purlin.kit.http.Retry;
import dev.purlin.kit.http.Tls;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What all requests of one provider share: the pool, the credentials, and what was learned about the server. */
final class Connection {
    final Http http;
    final String prefix;
    final List<Map.Entry<String, String>> headers = new ArrayList<>();
    final Optional<Login> login;
    final Duration retryBudget;
    final Duration patience;
    final Redactor redactor;

    final Scope configured;
    private final Map<String, Once<?>> facts = new ConcurrentHashMap<>();

    Connection(ConsulSettings settings, Environment environment, Redactor redactor, Optional<Login> login) {
        this.login = login;
        Address address = Address.of(settings, environment);
        Tls tls = TlsSettings.of(
                settings, environment, address.origin().getScheme().equals("https"));
        this.http = new Http(address.origin(), address.socket(), tls, environment);
        this.prefix = address.prefix();
        this.retryBudget = Retry.budget(environment);
        this.patience = Retry.patience(environment);
        this.redactor = redactor;
        Optional<String> token = settings.logsIn()
                ? Optional.empty()
                : environment
                        .or(settings.token(), "CONSUL_TOKEN", "CONSUL_HTTP_TOKEN")
                        .or(() -> environment
                                .first("CONSUL_HTTP_TOKEN_FILE")
                                .map(file -> TextFiles.read(file, "CONSUL_HTTP_TOKEN_FILE")));
        this.configured = new Scope(
                        settings.datacenter(),
                        environment.or(settings.namespace(), "CONSUL_NAMESPACE"),
                        environment.or(settings.partition(), "CONSUL_PARTITION"),
                        token.map(String::strip).map(redactor::add))
                .or(Scope.NONE);
        settings.headers().forEach(header -> headers.add(Map.entry(header.name(), header.value())));
        environment.or(settings.httpAuth(), "CONSUL_HTTP_AUTH").ifPresent(user -> {
            redactor.add(user.substring(user.indexOf(':') + 1));
            byte[] pair = (user.contains(":") ? user : user + ":").getBytes(UTF_8);
            headers.add(Map.entry(
                    "Authorization", "Basic " + redactor.add(Base64.getEncoder().encodeToString(pair))));
        });
    }

    /** The provider's own scope. Asking for it logs in, if the settings say to. */
    Scope defaults() {
        return login.map(own -> new Scope(
                        configured.datacenter(),
                        configured.namespace(),
                        configured.partition(),
                        Optional.of(own.token())))
                .orElse(configured);
    }

    @SuppressWarnings("unchecked") // Each name is used with one type.
    <T> T once(String name, Supplier<T> compute) {
        return ((Once<T>) facts.computeIfAbsent(name, unused -> new Once<T>())).get(compute);
    }

    /** A failure is not remembered, so the next caller asks again. */
    private static final class Once<T> {
        private @Nullable T value;

        synchronized T get(Supplier<T> compute) {
            if (value == null) {
                value = compute.get();
            }
            return value;
        }
    }
}
