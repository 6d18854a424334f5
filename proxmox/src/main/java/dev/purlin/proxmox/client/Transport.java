package dev.purlin.proxmox.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.http.Http;
import dev.purlin.kit.http.Reply;
import dev.purlin.kit.http.Request;
import dev.purlin.kit.http.TransportFailure;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.text.Urls;
import dev.purlin.kit.value.Json;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes one request and turns its reply into JSON or a classified error. */
final class Transport {
    private static final String FORM = "application/x-www-form-urlencoded";

    final URI origin;
    private final Http http;

    Transport(ProxmoxSettings settings, Environment environment) {
        this.origin = origin(
                settings.endpoint()
                        .orElseThrow(
                                () -> new ProviderException(
                                        "endpoint is not set; set it, or PROXMOX_VE_ENDPOINT, to a URL such as https://pve.example.com:8006/")));
        this.http = new Http(origin, Optional.empty(), Trust.of(settings, environment), environment);
    }

    /** Any path is dropped, since people paste the web interface's URL or add {@code /api2/json}. */
    private static URI origin(String endpoint) {
        try {
            URI uri = new URI(endpoint.strip());
            if ("https".equalsIgnoreCase(uri.getScheme())
                    && uri.getRawAuthority() != null
                    && !uri.getRawAuthority().contains("@")) {
                return URI.create("https://" + uri.getRawAuthority());
            }
        } catch (URISyntaxException e) {
            // The message below does not quote the text, which may hold a password.
        }
        throw new ProviderException(
                "endpoint must be an https:// URL without a login, such as https://pve.example.com:8006/");
    }

    /** A request without credentials. Proxmox refuses a body on GET and DELETE. */
    static Request request(
            String method, String path, Params params, Optional<Request.Body> content, Duration patience) {
        // Proxmox would cut the connection, which looks like a passing fault.
        params.excess().ifPresent(excess -> {
            throw new ProviderException(method + " /" + path + " " + excess);
        });
        String form = Urls.form(params.pairs());
        boolean inBody = content.isEmpty() && (method.equals("POST") || method.equals("PUT"));
        return new Request(
                method,
                "/api2/json/" + path + (inBody || form.isEmpty() ? "" : "?" + form),
                List.of(),
                inBody ? Optional.of(Request.Body.of(FORM, form.getBytes(UTF_8))) : content,
                patience);
    }

    /** The whole reply, with {@code data} and what stands beside it. */
    JsonNode send(Request request, List<Map.Entry<String, String>> credentials) {
        String name =
                request.method() + " " + URI.create(request.target()).getPath().replaceFirst("^/api2/json", "");
        try {
            Reply reply = http.send(
                    new Request(request.method(), request.target(), credentials, request.body(), request.patience()));
            JsonNode json = parse(reply);
            if (reply.status() != 200 || !json.has("data")) {
                throw Errors.ofReply(name, reply, json);
            }
            return json;
        } catch (TransportFailure failure) {
            throw Errors.ofTransport(name, failure);
        }
    }

    private static JsonNode parse(Reply reply) {
        try {
            return Json.parse(reply.bytes());
        } catch (IllegalArgumentException notJson) {
            return Json.object();
        }
    }
}
