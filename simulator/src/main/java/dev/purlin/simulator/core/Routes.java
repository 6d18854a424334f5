package dev.purlin.simulator.core;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The API tree. In a path, {@code {name}} takes one segment, and a final {@code {name...}} takes all that are left. */
public final class Routes {
    private final Cluster cluster;
    private final Map<String, Map<String, Route>> byMethod = new HashMap<>();

    public Routes(Cluster cluster) {
        this.cluster = cluster;
    }

    public Route get(String path) {
        return add("GET", path);
    }

    public Route post(String path) {
        return add("POST", path);
    }

    public Route put(String path) {
        return add("PUT", path);
    }

    public Route delete(String path) {
        return add("DELETE", path);
    }

    public Route add(String method, String path) {
        var route = new Route(path);
        if (byMethod.computeIfAbsent(method, key -> new LinkedHashMap<>()).put(path, route) != null) {
            throw new IllegalArgumentException(method + " " + path + " is registered twice");
        }
        return route;
    }

    /** The body of the reply, or an {@link ApiError}. */
    public ObjectNode dispatch(Caller caller, String method, String path, ObjectNode sent, @Nullable Upload upload) {
        List<String> segments = Route.segments(path);
        Route route = byMethod.getOrDefault(method, Map.of()).values().stream()
                .filter(candidate -> candidate.match(segments).isPresent())
                .min(Comparator.comparingLong(Route::placeholders))
                .orElseThrow(() -> new ApiError(501, "Method '" + method + " " + path + "' not implemented"));
        Map<String, String> inPath = route.match(segments).orElseThrow();
        ObjectNode parameters = sent.deepCopy();
        inPath.forEach((name, value) -> {
            if (sent.has(name) && !sent.get(name).asText().equals(value)) {
                throw ApiError.parameter(name, "duplicate parameter (already defined in URI) with conflicting values!");
            }
            parameters.put(name, value);
        });
        var call = new Call(cluster, caller, parameters, inPath.keySet(), upload);
        return cluster.exclusively(() -> route.run(call, path, inPath.keySet()));
    }
}
