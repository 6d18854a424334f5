package dev.purlin.consul.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.purlin.kit.http.Http;
import dev.purlin.kit.http.Tls;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.request.Requests;
import dev.purlin.kit.request.Turns;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.text.TextFiles;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** What all requests of one provider share: the pool, the credentials, and what was learned about the server. */
final class Connection {
    final Http http;
    final AtomicBoolean written = new AtomicBoolean();
    final String prefix;
    final List<Map.Entry<String, String>> headers = new ArrayList<>();
    final Optional<Login> login;
    final Requests requests;
    final Redactor redactor;

    final Scope configured;
    final ConsulSettings settings;
    final Environment environment;
    final Turns turns = new Turns();

    Connection(ConsulSettings settings, Environment environment, Redactor redactor, Optional<Login> login) {
        this.login = login;
        this.settings = settings;
        this.environment = environment;
        AgentUrl address = AgentUrl.of(settings, environment);
        Tls tls = TlsSettings.of(
                settings, environment, address.origin().getScheme().equals("https"));
        this.http = new Http(address.origin(), address.socket(), tls, environment);
        this.prefix = address.prefix();
        this.requests = Requests.of(environment);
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
}
