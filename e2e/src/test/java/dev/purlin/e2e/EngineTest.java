package dev.purlin.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.Api;
import dev.purlin.testkit.LifecycleSuite;
import dev.purlin.testkit.Project;
import dev.purlin.testkit.Relay;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What depends on the engine's side of the protocol: partial state, renames, large messages, kills and interrupts. */
class EngineTest {
    private final Api api = Servers.consul().api();
    private final Relay relay = Relay.to(Servers.consul().address());
    private final Project project =
            Project.declared().with(Servers.consul()).with(Map.of("CONSUL_HTTP_ADDR", relay.address()));
    private final String prefix = LifecycleSuite.unique() + "/";

    @AfterEach
    void stop() {
        project.close();
        relay.close();
    }

    private void declareKeys(int count, int size) {
        ObjectNode keys = Json.object();
        IntStream.range(0, count).forEach(i -> keys.put("k%05d".formatted(i), "x".repeat(size)));
        project.declare("{keys: {type: 'consul:index/keyPrefix:KeyPrefix', inputs: {pathPrefix: '%s', subkeys: %s}}}"
                .formatted(prefix, keys));
    }

    private int stored() {
        return api.status("kv/" + prefix + "?keys") == 404
                ? 0
                : api.get("kv/" + prefix + "?keys").size();
    }

    private int recorded() {
        return project.state().findValues("outputs").stream()
                .mapToInt(outputs -> outputs.path("subkeys").size())
                .sum();
    }

    @Test
    void aLargeWriteThatFailsIsRecordedAndFinishedByTheNextRun() {
        // Five megabytes, which is beyond gRPC's usual limit on a message.
        declareKeys(5000, 1000);
        relay.intercept(
                1,
                request -> request.body().contains("k04000"),
                (request, consul) -> Relay.Answer.text(500, "disk full"));

        Project.Result failed = project.attempt("up", "--yes", "--skip-preview");

        assertThat(failed.all()).contains("disk full");
        assertThat(recorded()).isEqualTo(stored()).isBetween(3000, 4999);
        assertThat(project.pulumi("up", "--yes", "--skip-preview")).contains("1 updated");
        assertThat(stored()).isEqualTo(5000);
    }

    @Test
    void aRenameIsSafeAfterAFailedRunAndAcrossProviders() {
        String keys =
                "type: 'consul:index/keys:Keys', inputs: {keys: [{path: '" + prefix + "a', value: '1', delete: true}]}";
        String renamed = "renamed: {%s, provider: {address: '%s'}}"
                .formatted(keys, Servers.consul().address());
        String failing =
                "bad: {type: 'consul:index/aclPolicy:AclPolicy', after: 'renamed', inputs: {rules: 'operator = \"nonsense\"'}}";
        project.declare("{old: {" + keys + "}}").pulumi("up", "--yes", "--skip-preview");

        assertThat(project.declare("{%s, %s}".formatted(renamed, failing))
                        .attempt("up", "--yes", "--skip-preview")
                        .all())
                .contains("error:")
                .doesNotContain("deleted");
        assertThat(project.declare("{" + renamed + "}").pulumi("up", "--yes", "--skip-preview"))
                .contains("1 deleted", "still declares");
        assertThat(stored()).isEqualTo(1);

        project.pulumi("destroy", "--yes", "--skip-preview");
        assertThat(stored()).isZero();
    }

    @Test
    void aRenamedResourceKeepsItsKeyAndMistakesAreNamedTogether() {
        String keys = "{%s: {type: 'consul:index/keys:Keys', inputs: {keys: [{path: '" + prefix
                + "a', value: '1', delete: true}]}}}";
        project.declare(keys.formatted("old")).pulumi("up", "--yes", "--skip-preview");

        assertThat(project.declare(keys.formatted("renamed")).pulumi("up", "--yes", "--skip-preview"))
                .contains("1 created", "1 deleted");
        assertThat(stored()).isEqualTo(1);

        project.declare("{bad: {type: 'consul:index/keyPrefix:KeyPrefix', inputs: {pathPrefix: '/a', subkey: {}}}}");
        assertThat(project.attempt("preview").all())
                .contains("pathPrefix must not start with a slash", "did you mean subkeys?");
    }

    @Test
    void aTimeoutIsEnforcedAndWarningsReachTheUser() {
        project.declare(
                "{keys: {type: 'consul:index/keyPrefix:KeyPrefix', inputs: {pathPrefix: 'noslash', subkeys: {a: '1'}}, timeout: '1s'}}");
        relay.intercept((request, consul) ->
                request.method().equals("PUT") ? Relay.Answer.text(429, "") : consul.apply(request));

        assertThat(project.attempt("up", "--yes", "--skip-preview").all())
                .contains("warning: pathPrefix has no final slash", "timed out after 1s");
    }

    @Test
    void afterAnInterruptTheStateHasWhatWasWrittenAndTheNextRunFinishes() throws Exception {
        Process engine = stuckHalfWay();

        assertThat(new ProcessBuilder("sh", "-c", "kill -INT " + engine.pid())
                        .start()
                        .waitFor())
                .isZero();
        engine.waitFor();

        assertThat(recorded()).isEqualTo(stored()).isPositive();
        finishes();
    }

    @Test
    void afterThePluginIsKilledTheDocumentedCommandsFinish() throws Exception {
        Process engine = stuckHalfWay();

        engine.descendants()
                .filter(child -> child.info().command().orElse("").endsWith("/java"))
                .forEach(ProcessHandle::destroyForcibly);
        assertThat(engine.waitFor()).isNotZero();

        project.pulumi("refresh", "--yes", "--clear-pending-creates");
        finishes();
    }

    /** Starts an update in which Consul takes the first keys and then stays busy. */
    private Process stuckHalfWay() throws IOException {
        declareKeys(500, 10);
        var refusals = new AtomicInteger();
        relay.intercept((request, consul) -> request.body().contains("k00300") && refusals.incrementAndGet() > 0
                ? Relay.Answer.text(429, "")
                : consul.apply(request));
        Process engine = project.command(Project.pulumiCommand("up", "--yes", "--skip-preview"))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        Tools.await("the write", () -> refusals.get() > 3);
        return engine;
    }

    private void finishes() {
        relay.intercept((request, consul) -> consul.apply(request));
        project.pulumi("up", "--yes", "--skip-preview");
        assertThat(recorded()).isEqualTo(stored()).isEqualTo(500);
    }
}
