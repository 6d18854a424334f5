package dev.purlin.proxmox.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.http.Http;
import dev.purlin.kit.http.Reply;
import dev.purlin.kit.http.Request;
import dev.purlin.kit.http.TransportFailure;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.request.Wait;
import dev.purlin.kit.text.Urls;
import dev.purlin.kit.value.Json;
import dev.purlin.proxmox.Outsider;
import dev.purlin.proxmox.client.Trust;
import dev.purlin.simulator.core.ApiError;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The host's API with nothing in between. It shares only HTTP with the provider's client, and fails as the simulator does. */
final class Upstream implements Outsider {
    static final String BASE = "/api2/json";
    static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final Pattern NO_SUCH_LIST =
            Pattern.compile("does not exist|no such|not implemented|have been migrated|not installed|not initialized");

    final boolean insecure;
    final Optional<String> token;
    final Optional<String> password;
    final String user;

    private final Http http;
    private List<Map.Entry<String, String>> ticket = List.of();
    private Instant renewal = Instant.MIN;

    Upstream(Environment environment) {
        String endpoint = environment
                .first("PROXMOX_VE_ENDPOINT")
                .filter(url -> url.matches("https://[\\w.:\\[\\]-]+(/.*)?"))
                .orElseThrow(() -> new ProviderException(
                        "set PROXMOX_VE_ENDPOINT to a URL such as https://pve.example.com:8006/"));
        Optional<String> name = environment.first("PROXMOX_VE_USERNAME");
        token = environment.first("PROXMOX_VE_API_TOKEN");
        password = name.flatMap(given -> environment.first("PROXMOX_VE_PASSWORD"));
        user = (password.isPresent() ? name : token.map(text -> text.replaceFirst("!.*", "")))
                .orElseThrow(() -> new ProviderException(
                        "set PROXMOX_VE_API_TOKEN, or PROXMOX_VE_USERNAME and PROXMOX_VE_PASSWORD"));
        insecure = environment.flag("PROXMOX_VE_INSECURE").orElse(false);
        http = new Http(
                URI.create(endpoint.replaceFirst("(//[^/]+).*", "$1")),
                Optional.empty(),
                Trust.of(environment.first("PROXMOX_VE_MIN_TLS"), insecure, environment),
                environment);
    }

    String address() {
        return http.address();
    }

    /** Sends again only what cannot have changed anything. */
    Reply send(Request request) {
        return new Wait(Duration.ofSeconds(10), "reaching the host")
                .poll(() -> attempt(request), Optional::isPresent)
                .orElseGet(() -> http.send(request));
    }

    private Optional<Reply> attempt(Request request) {
        try {
            return Optional.of(http.send(request));
        } catch (TransportFailure e) {
            if (e.stage() == TransportFailure.Stage.CONNECT
                    || (e.stage() == TransportFailure.Stage.EXCHANGE
                            && request.method().equals("GET"))) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    public JsonNode call(String method, String path, Map<String, String> parameters) {
        return finish(envelope(method, path, parameters));
    }

    /** The reply's data, once any task that it names has succeeded. */
    JsonNode finish(JsonNode reply) {
        JsonNode data = reply.path("data");
        if (data.asText().startsWith("UPID:")) {
            String result = await(data.asText(), Duration.ofMinutes(5)).orElse("the task is still running");
            ApiError.failIf(!result.matches("OK|WARNINGS: .*"), result);
        }
        return data;
    }

    /** The whole reply, without waiting for a task. */
    JsonNode envelope(String method, String path, Map<String, String> parameters) {
        return exchange(method, path, parameters, credentials());
    }

    /** The rows of a list; none if the host lacks the list or what it belongs to. */
    List<JsonNode> rows(String path, Map<String, String> parameters) {
        try {
            return call("GET", path, parameters).valueStream().toList();
        } catch (ApiError e) {
            if (NO_SUCH_LIST.matcher(e.text()).find()) {
                return List.of();
            }
            throw e;
        }
    }

    /** The task's exit status, if it ends in time. */
    Optional<String> await(String task, Duration timeout) {
        return new Wait(timeout, "waiting for a task")
                .poll(
                        () -> Optional.of(get(pathOf(task) + "/status"))
                                .filter(status -> status.path("status").asText().equals("stopped"))
                                .map(status -> status.path("exitstatus").asText()),
                        Optional::isPresent);
    }

    static String pathOf(String task) {
        return "/nodes/" + task.split(":", -1)[1] + "/tasks/" + task;
    }

    /** A missing node unless it is JSON. */
    static JsonNode parse(String body) {
        try {
            return Json.parse(body);
        } catch (IllegalArgumentException notJson) {
            return MissingNode.getInstance();
        }
    }

    private JsonNode exchange(
            String method, String path, Map<String, String> parameters, List<Map.Entry<String, String>> headers) {
        String form = Urls.form(parameters.entrySet());
        boolean inBody = method.matches("POST|PUT");
        // Proxmox reads a path as Latin-1.
        String target = Arrays.stream(path.split("/", -1))
                .map(step -> URLEncoder.encode(step, ISO_8859_1).replace("+", "%20"))
                .collect(Collectors.joining("/"));
        Reply reply = send(new Request(
                method,
                BASE + target + (inBody || form.isEmpty() ? "" : "?" + form),
                headers,
                Optional.of(Request.Body.of("application/x-www-form-urlencoded", form.getBytes(UTF_8)))
                        .filter(body -> inBody),
                PATIENCE));
        JsonNode body = parse(reply.text());
        if (reply.status() != 200) {
            String said = body.path("message").asText(reply.reason()).strip() + " " + body.path("errors");
            throw new ApiError(reply.status(), said.strip() + " (" + method + " " + path + ")");
        }
        return body;
    }

    /** A password comes first, since some calls are closed to every token. */
    private synchronized List<Map.Entry<String, String>> credentials() {
        if (password.isEmpty()) {
            return List.of(Map.entry("Authorization", "PVEAPIToken=" + token.orElseThrow()));
        }
        if (Instant.now().isAfter(renewal)) {
            JsonNode login = exchange(
                            "POST", "/access/ticket", Map.of("username", user, "password", password.get()), List.of())
                    .path("data");
            ticket = List.of(
                    Map.entry(
                            "Cookie",
                            "PVEAuthCookie=" + Urls.encode(login.path("ticket").asText())),
                    Map.entry(
                            "CSRFPreventionToken",
                            login.path("CSRFPreventionToken").asText()));
            renewal = Instant.now().plus(Duration.ofHours(1));
        }
        return ticket;
    }
}
