package dev.purlin.consul.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Relay.Answer;
import dev.purlin.testkit.Relay.Asked;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes a real, older Consul answer as 2.0 does in what both have. It adds the fields that replies have gained, and
 * takes them out again only where a current server's decoder would accept them, so the real one refuses the rest.
 * Each rule names its source in Consul.
 */
public final class AsCurrent implements Function<Asked, Answer> {
    private static final Pattern ACL_OBJECT =
            Pattern.compile("/v1/acl/(policy|role|token|auth-method|binding-rule)/(?!self$)[^/]+");
    private static final Pattern ENTERPRISE =
            Pattern.compile("/v1/(namespace|partition|operator/(area|segment|license)).*");

    private final Function<Asked, Answer> real;

    public AsCurrent(Function<Asked, Answer> real) {
        this.real = real;
    }

    @Override
    public Answer apply(Asked request) {
        Matcher acl = ACL_OBJECT.matcher(request.path());
        if (acl.matches() && !request.method().equals("PUT")) {
            return aclObject(request, acl.group(1).replace('-', ' '));
        }
        return renames(request)
                .orElseGet(() -> marked(request, reworded(request, newer(request, real.apply(older(request))))));
    }

    /** agent/acl_endpoint.go: a delete turns every "ACL not found" into a 404, also one about its caller. */
    private Answer aclObject(Asked request, String noun) {
        if (request.method().equals("DELETE")) {
            boolean existed = real.apply(asRoot(request, "GET", "")).status() == 200;
            Answer answer = real.apply(request);
            return lacksAcl(answer) || (answer.status() == 200 && !existed)
                    ? Answer.text(404, Acls.nothingToDelete(noun))
                    : answer;
        }
        Answer answer = real.apply(request);
        var self = new Asked("GET", "/v1/acl/token/self" + datacenter(request), request.headers(), "");
        return answer.status() == 404 || (lacksAcl(answer) && real.apply(self).status() == 200)
                ? Answer.text(404, Acls.missing(noun))
                : answer;
    }

    private static boolean lacksAcl(Answer answer) {
        return answer.status() == 403 && answer.body().contains("ACL not found");
    }

    /** agent/consul/txn_endpoint.go: each write is held against the services stored before the transaction. */
    private Optional<Answer> renames(Asked request) {
        if (!request.path().equals("/v1/txn") || !request.body().contains("\"Service\"")) {
            return Optional.empty();
        }
        ObjectNode reply = Json.object().putNull("Results");
        JsonNode operations = request.json();
        for (int i = 0; i < operations.size(); i++) {
            JsonNode operation = operations.get(i).path("Service");
            if (!operation.path("Verb").asText("get").equals("get")) {
                ObjectNode get = operation.<ObjectNode>deepCopy().put("Verb", "get");
                get.withObjectProperty("Service").retain("ID", "Namespace", "Partition");
                Answer stored = real.apply(asRoot(request, "PUT", "[{\"Service\":" + Json.text(get) + "}]"));
                if (stored.status() == 200
                        && !Json.parse(stored.body())
                                .at("/Results/0/Service/Service")
                                .equals(operation.at("/Service/Service"))) {
                    reply.withArrayProperty("Errors")
                            .addObject()
                            .put("OpIndex", i)
                            .put(
                                    "What",
                                    CatalogRoutes.otherName(
                                            operation.at("/Service/ID").asText(),
                                            operation.path("Node").asText()));
                }
            }
        }
        return Optional.of(Answer.text(409, Json.text(reply))).filter(unused -> reply.has("Errors"));
    }

    /** The request without the newer fields that a current server takes there. */
    private static Asked older(Asked request) {
        String path = request.path();
        if (request.body().isEmpty() || !path.matches("/v1/(txn|catalog/register|config|query.*)")) {
            return request;
        }
        JsonNode body = request.json();
        if (path.equals("/v1/config")) {
            ((ObjectNode) body).remove("Hash");
            dropEmpty(body, "TransparentProxy");
        } else if (path.startsWith("/v1/query")) {
            dropEmpty(body.path("Service"), "Peer", "SamenessGroup");
            dropEmpty(body.at("/Service/Failover"), "Targets");
        } else {
            body.findParents("CheckID").forEach(check -> dropEmpty(check, "ExposedPort"));
            if (path.equals("/v1/catalog/register")) {
                body.findParents("CheckID").forEach(check -> dropEmpty(check, "Interval", "Timeout"));
            }
        }
        return body.equals(request.json())
                ? request
                : new Asked(request.method(), request.target(), request.headers(), Json.text(body));
    }

    private static void dropEmpty(JsonNode object, String... fields) {
        for (String field : fields) {
            if (object instanceof ObjectNode own
                    && Set.of("null", "0", "\"\"", "{}")
                            .contains(own.path(field).toString())) {
                own.remove(field);
            }
        }
    }

    /** agent/structs: HealthCheck, PreparedQuery and the config entries. */
    private static Answer newer(Asked request, Answer answer) {
        String path = request.path();
        boolean checks = path.matches("/v1/(txn|health/.*)") && answer.body().contains("\"CheckID\"");
        if (answer.status() != 200
                || !(checks || (request.method().equals("GET") && path.matches("/v1/(config|query).*")))) {
            return answer;
        }
        JsonNode body = Json.parse(answer.body().getBytes(UTF_8));
        if (checks) {
            body.findParents("CheckID").forEach(check -> StandIn.complete(check, CatalogRoutes.CHECK_FIELDS));
        } else {
            for (JsonNode object : body.isArray() ? body : List.of(body)) {
                if (path.startsWith("/v1/query")) {
                    QueryRoutes.complete(object);
                } else {
                    boolean proxy = object.path("Kind").asText().endsWith("-defaults");
                    StandIn.complete(object, "{Hash: 14695981039346656037" + (proxy ? ", TransparentProxy: {}}" : "}"));
                }
            }
        }
        return new Answer(200, answer.headers(), Json.text(body));
    }

    /** agent/http.go and agent/acl.go. */
    private static Answer reworded(Asked request, Answer answer) {
        if (answer.status() == 404
                && answer.body().isEmpty()
                && ENTERPRISE.matcher(request.path()).matches()) {
            return Answer.text(404, StandIn.UNKNOWN_PATH);
        }
        if (answer.status() == 500 && answer.body().startsWith("Unknown service")) {
            String id = request.path().substring(request.path().lastIndexOf('/') + 1);
            return Answer.text(
                    404,
                    "Unknown service ID \"" + id + "\". Ensure that the service ID is passed, not the service name.");
        }
        return answer;
    }

    /** agent/http.go: a listing says when the token sees only a part of it. */
    private Answer marked(Asked request, Answer answer) {
        String token = request.headers().getOrDefault("x-consul-token", ConsulServer.ROOT_TOKEN);
        if (token.equals(ConsulServer.ROOT_TOKEN)
                || answer.status() != 200
                || !request.method().equals("GET")
                || !request.path().matches("/v1/(catalog|health|kv)/.*")
                || newer(request, real.apply(asRoot(request, "GET", ""))).body().equals(answer.body())) {
            return answer;
        }
        var headers = new HashMap<>(answer.headers());
        headers.put("x-consul-results-filtered-by-acls", "true");
        return new Answer(200, headers, answer.body());
    }

    private static Asked asRoot(Asked request, String method, String body) {
        return new Asked(method, request.target(), Map.of("x-consul-token", ConsulServer.ROOT_TOKEN), body);
    }

    private static String datacenter(Asked request) {
        return request.query("dc").map(name -> "?dc=" + name).orElse("");
    }
}
