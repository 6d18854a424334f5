package dev.purlin.simulator;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.http.Response;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What happens to some requests. Narrow it down, then name the effect; it strikes once unless told otherwise. */
public final class Fault {
    private final Faults faults;
    private final String methods;
    private final String paths;
    private int skipped;
    private int times = 1;
    private boolean afterHandler;
    private Function<Supplier<Response>, Response> effect = Supplier::get;

    Fault(Faults faults, String methods, String paths) {
        this.faults = faults;
        this.methods = methods;
        this.paths = paths;
    }

    /** Lets this many matching requests pass first. */
    public Fault skip(int count) {
        skipped = count;
        return this;
    }

    public Fault times(int count) {
        times = count;
        return this;
    }

    public Fault always() {
        return times(Integer.MAX_VALUE);
    }

    /** Lets the handler act first, so that the change is made although the client does not hear of it. */
    public Fault afterHandler() {
        afterHandler = true;
        return this;
    }

    /** Answers with this error. */
    public void reply(int status, String text) {
        arm(handler -> {
            throw new ApiError(status, text);
        });
    }

    /** Closes the connection without a reply. */
    public void drop() {
        arm(handler -> (afterHandler ? handler.get() : Response.plain(0, "", "")).delivered(Response.Delivery.NONE));
    }

    /** Closes the connection halfway through the body. */
    public void cut() {
        arm(handler -> (afterHandler
                        ? handler.get()
                        : Response.json(200, "OK", Json.object().putNull("data")))
                .delivered(Response.Delivery.HALF));
    }

    /** Adds a field to the object in the reply, or to each object in its list, as a later version might. */
    public void addField(String name, String value) {
        arm(handler -> {
            Response response = handler.get();
            JsonNode body = Gateway.parse(response.body());
            JsonNode data = body.path("data");
            (data.isArray() ? data.valueStream() : Stream.of(data))
                    .filter(JsonNode::isObject)
                    .forEach(object -> ((ObjectNode) object).put(name, value));
            return response.status() == 200 ? Response.json(200, "OK", (ObjectNode) body) : response;
        });
    }

    /** Holds the request, or with {@link #afterHandler} its reply, back. */
    public void stall(Duration time) {
        run(() -> faults.sleep(time));
    }

    /** Does something at just this moment, such as an outsider's edit between a read and a write. */
    public void run(Runnable action) {
        arm(handler -> {
            action.run();
            return handler.get();
        });
    }

    private void arm(Function<Supplier<Response>, Response> chosen) {
        effect = chosen;
        faults.add(this);
    }

    synchronized boolean strikes(String method, String path) {
        if (times == 0 || !method.matches(methods) || !path.matches(paths)) {
            return false;
        } else if (skipped > 0) {
            skipped--;
            return false;
        }
        times--;
        return true;
    }

    Response apply(Supplier<Response> handler) {
        if (!afterHandler) {
            return effect.apply(handler);
        }
        Response response = handler.get();
        return effect.apply(() -> response);
    }
}
