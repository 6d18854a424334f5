package dev.purlin.consul.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Suppliers;
import com.google.common.hash.Hashing;
import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulFill;
import dev.purlin.consul.ConsulSuite;
import dev.purlin.consul.OnEachConsul;
import dev.purlin.consul.client.LeastRules;
import dev.purlin.consul.client.Right;
import dev.purlin.kit.Need;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.Api;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Relay;
import dev.purlin.testkit.Scenario;
import dev.purlin.testkit.Tools;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@OnEachConsul(since = OnEachConsul.NONE)
class KeyringTest extends ConsulSuite {
    private static final String TOKEN = "consul:index/keyring:Keyring";
    private static final String FIRST = key("first");
    private static final Supplier<ConsulServer> ENCRYPTED =
            Suppliers.memoize(() -> ConsulServer.start("{encrypt: '" + FIRST + "'}"));

    KeyringTest() {
        super(new Cluster(ENCRYPTED.get().address()));
    }

    private static String key(String name) {
        return Base64.getEncoder()
                .encodeToString(Hashing.sha256().hashString(name, UTF_8).asBytes());
    }

    private static String inputs(String name) {
        return "{key: '" + key(name) + "'}";
    }

    private static List<String> keys(Api api) {
        return api.get("operator/keyring")
                .valueStream()
                .flatMap(pool -> pool.path("Keys").propertyStream())
                .map(Map.Entry::getKey)
                .distinct()
                .toList();
    }

    /** Leaves this key alone in the ring. */
    private void only(String key) {
        BiConsumer<String, String> send = (method, one) -> assertThat(api.send(
                                method,
                                "operator/keyring",
                                Json.bytes(Json.object().put("Key", one)))
                        .statusCode())
                .isEqualTo(200);
        Stream.of("POST", "PUT").forEach(method -> send.accept(method, key));
        keys(api).stream().filter(other -> !other.equals(key)).forEach(other -> send.accept("DELETE", other));
    }

    @Override
    protected Optional<Plugin> startAllowed(List<Need> needs) {
        var least = new LeastRules();
        needs.stream()
                .filter(Right.class::isInstance)
                .forEach(need -> least.add((Right) need, name -> Optional.empty()));
        return Optional.of(cluster.plugin("{token: '"
                + ENCRYPTED.get().token(least.text()).path("SecretID").asText() + "'}"));
    }

    @Override
    protected Scenario scenario(String name) {
        only(key(name));
        return new Scenario(TOKEN, inputs(name))
                .storedAs(ring -> assertThat(keys(api)).containsExactly(key(name)))
                .updating(inputs(name + "2"))
                .drifting(ring -> only(FIRST))
                .without(
                        "a rotation keeps the keys of others, and there is always a key",
                        Scenario.Part.REMOVAL,
                        Scenario.Part.REPLACEMENT,
                        Scenario.Part.OUTSIDE_DELETION,
                        Scenario.Part.EDIT_THAT_STAYS,
                        Scenario.Part.EDIT_THAT_STOPS,
                        Scenario.Part.UNKNOWN_FIELD)
                .outlivesDelete();
    }

    @Test
    void noInputIsDropped() {
        only(FIRST);
        ConsulFill.of(cluster, TOKEN).with(inputs("first")).verify();
    }

    @Test
    void threeAgentsRotateInTheSafeOrderAndNotWhileOneIsDown() {
        List<ConsulServer> agents = ConsulServer.empty(3, FIRST);
        try (Cluster three = new Cluster(agents.get(0).address())) {
            Plugin plugin = three.plugin("{}", Map.of("PURLIN_RETRY_TIMEOUT", "30s"));
            plugin.create("consul:index/aclBootstrap:AclBootstrap", "{secretId: '" + ConsulServer.ROOT_TOKEN + "'}");
            Managed ring = plugin.create(TOKEN, inputs("first"));
            three.relay.forget();

            ring.up(inputs("second"));
            assertThat(three.relay.writes())
                    .filteredOn(write -> write.path().endsWith("keyring"))
                    .map(Relay.Asked::method)
                    .containsExactly("POST", "PUT", "DELETE");
            assertThat(keys(agents.get(2).api())).containsExactly(key("second"));

            agents.get(2).close();
            Tools.await(
                    "the failure to be noticed",
                    () -> three.api
                            .get("agent/members")
                            .findValuesAsText("Status")
                            .contains("4"));
            assertThatThrownBy(() -> ring.up(inputs("third")))
                    .hasMessageContainingAll("is down and would miss it", "force-leave");
            assertThat(three.relay.writes())
                    .filteredOn(write -> write.path().endsWith("keyring"))
                    .hasSize(3);
        } finally {
            agents.forEach(ConsulServer::close);
        }
    }
}
