package dev.purlin.simulator;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.access.Logins;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Caller;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.FileText;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.http.Request;
import dev.purlin.simulator.http.Response;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Takes a request from the wire through authentication and faults to its route, and words the reply. */
final class Gateway {
    private static final String BASE = "/api2/json";

    private final Cluster cluster;
    private final Routes routes;
    private final Faults faults;
    private final Consumer<Exchange> recorder;

    Gateway(Cluster cluster, Routes routes, Faults faults, Consumer<Exchange> recorder) {
        this.cluster = cluster;
        this.routes = routes;
        this.faults = faults;
        this.recorder = recorder;
    }

    Response handle(Request request) {
        if (!request.path().startsWith(BASE + "/")) {
            String text = "no such file '" + request.path() + "'";
            return Response.plain(500, text, text);
        }
        String path = request.path().substring(BASE.length());
        Response response =
                guarded(() -> faults.apply(request.method(), path, () -> guarded(() -> answer(request, path))));
        recorder.accept(
                new Exchange(request.method(), path, request.parameters(), response.status(), parse(response.body())));
        if (response.status() == 401) {
            faults.holdUnauthorized();
        }
        return response;
    }

    private Response answer(Request request, String path) {
        Caller caller = cluster.exclusively(() -> cluster.part(Logins.class).identify(request, path));
        return Response.json(
                200, "OK", routes.dispatch(caller, request.method(), path, request.parameters(), request.upload()));
    }

    private Response guarded(Supplier<Response> step) {
        try {
            return step.get();
        } catch (ApiError e) {
            return refusal(e);
        } catch (RuntimeException e) {
            return refusal(ApiError.failure("fault in the simulator: " + e + " at " + e.getStackTrace()[0]));
        }
    }

    private Response refusal(ApiError error) {
        // A failed login is its handler's error; every other 401 comes from the proxy, which sends no body.
        boolean fromProxy = error.status() == 401 ? !error.text().equals(Logins.FAILURE) : error.status() >= 595;
        if (fromProxy) {
            return Response.plain(error.status(), error.text(), "");
        }
        if (FileText.isWide(error.text().lines().findFirst().orElse(""))) {
            // The daemon dies of such a status line, and the proxy reports that.
            return Response.plain(596, "Broken pipe", "");
        }
        ObjectNode body = Json.object(
                "message",
                cluster.majorVersion() < 9 ? null : error.text() + (error.status() == 501 ? "" : "\n"),
                "errors",
                error.errors().isEmpty() ? null : error.errors());
        return Response.json(error.status(), error.text(), body.putNull("data"));
    }

    static JsonNode parse(String body) {
        try {
            return Json.MAPPER.readTree(body);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
