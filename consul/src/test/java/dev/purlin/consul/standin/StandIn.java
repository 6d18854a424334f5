package dev.purlin.consul.standin;

import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay.Answer;
import dev.purlin.testkit.Relay.Asked;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A current Consul Enterprise in memory, for what the Consul that can be installed lacks. Each part is written from
 * Consul's API documentation and source, and adds its own routes.
 */
public final class StandIn implements Function<Asked, Answer> {
    /** Answers a request; the arguments are the groups of the route's pattern. */
    public interface Handler {
        Answer handle(Asked request, List<String> arguments);
    }

    /** Ends a request with an error. */
    public static final class Refusal extends RuntimeException {
        private final int status;

        public Refusal(int status, String message) {
            super(message);
            this.status = status;
        }
    }

    private record Route(String method, Pattern path, Handler handler) {}

    private final List<Route> routes = new ArrayList<>();
    private long index = 10;

    public StandIn() {
        on("GET", "status/leader", (request, none) -> Answer.json(Props.json("'127.0.0.1:8300'")));
        on(
                "GET",
                "agent/self",
                (request, none) -> Answer.json(Props.json("{Config: {Datacenter: 'dc1', Version: '1.21.0+ent'}}")));
        on("GET", "(namespaces|partitions)", (request, none) -> Answer.json(Props.json("[{Name: 'default'}]")));
    }

    /** Adds a route below {@code /v1/}. A later route wins over an earlier one. */
    public StandIn on(String method, String path, Handler handler) {
        routes.add(0, new Route(method, Pattern.compile(path.startsWith("/") ? path : "/v1/" + path), handler));
        return this;
    }

    /** The Raft index of a new write. */
    public long nextIndex() {
        return ++index;
    }

    /** The partition and namespace that a request is for, as a key. */
    public static String tenancy(Asked request) {
        return request.query("partition").orElse("default") + "/"
                + request.query("ns").orElse("default");
    }

    @Override
    public synchronized Answer apply(Asked request) {
        for (Route route : routes) {
            Matcher match = route.path().matcher(request.path());
            if (route.method().equals(request.method()) && match.matches()) {
                try {
                    return route.handler()
                            .handle(
                                    request,
                                    IntStream.rangeClosed(1, match.groupCount())
                                            .mapToObj(match::group)
                                            .toList());
                } catch (Refusal refusal) {
                    return Answer.text(refusal.status, refusal.getMessage());
                }
            }
        }
        return Answer.text(404, "Invalid URL path: not a recognized HTTP API endpoint");
    }
}
