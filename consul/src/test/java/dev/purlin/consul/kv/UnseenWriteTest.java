package dev.purlin.consul.kv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.consul.ConsulProvider;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Relay;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnseenWriteTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onlyAFailedWriteThatCouldNotBeReadBackAsksForARefresh(boolean away) {
        try (ConsulServer consul = ConsulServer.start("{}");
                Relay relay = Relay.to(consul.address());
                Plugin plugin = Plugin.start(
                        new ConsulProvider(),
                        "{}",
                        Map.of("CONSUL_HTTP_ADDR", relay.address(), "CONSUL_HTTP_TOKEN", ConsulServer.ROOT_TOKEN))) {
            plugin.clock.hurry();
            Managed role = plugin.create("consul:index/aclRole:AclRole", "{name: 'tills', description: 'one'}");
            var refused = new AtomicBoolean();
            relay.intercept((request, next) -> {
                if (request.method().equals("PUT") && request.path().contains("acl/role")) {
                    refused.set(true);
                    Relay.Answer unused = next.apply(request);
                    return away ? Relay.Answer.DROP : Relay.Answer.text(500, "disk full");
                }
                return away && refused.get() ? Relay.Answer.DROP : next.apply(request);
            });

            assertThatThrownBy(() -> role.up("{name: 'tills', description: 'two'}"))
                    .isInstanceOf(Plugin.Failure.class);

            assertThat(refused).isTrue();
            assertThat(role.wantsRefresh()).isEqualTo(away);
        }
    }
}
