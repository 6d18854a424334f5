package dev.purlin.proxmox.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.http.Reply;
import dev.purlin.kit.http.Request;
import dev.purlin.kit.http.TransportFailure;
import dev.purlin.proxmox.host.Relay.Answer;
import dev.purlin.simulator.Exchange;
import dev.purlin.simulator.core.ApiError;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.opentest4j.TestAbortedException;

/** One test's stay on the host. The provider reaches it through a relay, which records as the simulator does. */
public final class Visit implements AutoCloseable {
    private final Host host;
    private final Relay relay = new Relay(this::handle);
    private final List<Exchange> exchanges = new CopyOnWriteArrayList<>();
    private final Map<String, String> lacking = new ConcurrentHashMap<>();
    private final AtomicReference<AssertionError> trespass = new AtomicReference<>();
    private final AtomicReference<TestAbortedException> skip = new AtomicReference<>();

    public Visit(Host host) {
        this.host = host;
    }

    public String endpoint() {
        return relay.endpoint();
    }

    public String token() {
        return host.token;
    }

    public String rootPassword() {
        return host.upstream
                .password
                .filter(password -> host.upstream.user.equals("root@pam"))
                .orElseGet(() -> abort("needs the password of root@pam"));
    }

    public Facts facts() {
        return host.facts;
    }

    public List<Exchange> exchanges() {
        return List.copyOf(exchanges);
    }

    /** Tells the report which resource the running suite is about. */
    public void about(String token) {
        host.report.about(token);
    }

    /** Waits for writes that an earlier run of the provider gave up on. */
    public void settle() {
        host.settle();
    }

    /** A name in place of something that the host lacks. A request that mentions it skips its test or step. */
    public String lacking(String what) {
        return lacking.computeIfAbsent(what, unused -> "lacking" + (char) ('a' + lacking.size()));
    }

    /** The outsider's way in: past the record and the faults, but not past the ledger. */
    public JsonNode call(String method, String path, Map<String, String> parameters) {
        Call call = Call.of(method, path, parameters);
        host.report.reachedHost();
        skipIfLacking(call);
        return call.isWrite()
                ? host.upstream.finish(
                        host.write(call, () -> host.upstream.envelope(method, path, parameters), reply -> reply))
                : host.upstream.call(method, path, parameters);
    }

    /** Throws what the relay had to keep to itself since the last call, which explains any failure of the provider. */
    public void raise() {
        Optional<TestAbortedException> skipped = Optional.ofNullable(skip.getAndSet(null));
        AssertionError refused = trespass.getAndSet(null);
        if (refused != null) {
            throw refused;
        } else if (skipped.isPresent()) {
            throw skipped.get();
        }
    }

    private void skipIfLacking(Call call) {
        lacking.forEach((what, name) -> {
            if ((call.path() + call.parameters()).contains(name)) {
                abort("the host lacks " + what);
            }
        });
    }

    private Answer handle(Call call, Request request) {
        host.report.reachedHost();
        Answer answer = forward(call, request);
        exchanges.add(new Exchange(
                call.method(), call.path(), call.parameters(), answer.status(), Upstream.parse(answer.body())));
        return answer;
    }

    private Answer forward(Call call, Request request) {
        try {
            skipIfLacking(call);
            Reply reply = host.forward(call, request);
            return new Answer(reply.status(), reply.reason(), reply.text());
        } catch (TransportFailure e) {
            return Answer.NONE;
        } catch (ApiError e) {
            // The ledger's own look failed, as the write would have.
            return refusal(e);
        } catch (TestAbortedException e) {
            skip.compareAndSet(null, e);
        } catch (AssertionError e) {
            trespass.compareAndSet(null, e);
        }
        return refusal(new ApiError(403, "held back by the test's relay"));
    }

    private static Answer refusal(ApiError error) {
        return new Answer(error.status(), error.text().replaceAll("\\s+", " "), "");
    }

    @Override
    public void close() {
        relay.close();
        assertThat(host.sweep()).as("left on the host").isEmpty();
        raise();
    }
}
