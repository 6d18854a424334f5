package dev.purlin.proxmox.firewall;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Scenario;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClusterOptionsTest extends FirewallSuite {
    private static final String TOKEN = "proxmoxve:cluster/firewallLegacy:FirewallLegacy";
    private static final String PATH = CLUSTER + "/options";

    /** A host's firewall stays off, since it could shut the run out. */
    @Override
    protected Scenario scenario(String unique) {
        boolean on = !cluster.isHost();
        return new Scenario(
                        TOKEN,
                        "{enabled: %s, inputPolicy: 'REJECT', logRatelimit: {burst: 0, rate: '5/minute'}}"
                                .formatted(on))
                .storedAs(options -> {
                    assertThat(options.id()).isEqualTo("cluster-firewall");
                    api.assertHolds(
                            PATH,
                            "{enable: %d, ebtables: 0, policy_in: 'REJECT', policy_out: 'ACCEPT'}"
                                    .formatted(on ? 1 : 0));
                    assertThat(api.get(PATH).path("log_ratelimit").asText()).contains("burst=0", "rate=5/minute");
                })
                .updating("{ebtables: true, logRatelimit: {enabled: false}}")
                .removing("enabled", "inputPolicy", "logRatelimit")
                .drifting(options -> api.put(PATH, "{delete: 'ebtables'}"))
                .outlivesDelete()
                .without(Scenario.Part.REPLACEMENT, "a cluster has one set of options")
                .without(Scenario.Part.OUTSIDE_DELETION, "they always exist");
    }

    @Test
    void sendsEveryField() {
        Fill fill = cluster.isHost() ? fill(TOKEN).except("it could shut the run out", "enabled") : fill(TOKEN);
        fill.with("{'logRatelimit.rate': '7/hour'}")
                .onWire(options -> {
                    ObjectNode sent = cluster.lastWrite().parameters().deepCopy();
                    String limit = sent.path("log_ratelimit").asText();
                    ObjectNode keys = sent.putObject("log_ratelimit");
                    Stream.of(limit.split(",", -1))
                            .map(part -> (part.contains("=") ? part : "enable=" + part).split("=", 2))
                            .forEach(pair -> keys.put(pair[0], pair[1]));
                    return sent;
                })
                .named("{inputPolicy: 'policy_in', outputPolicy: 'policy_out', forwardPolicy: 'policy_forward'}")
                .verify();
    }

    @Test
    void warnsOfWhatItOverwritesAndKeepsAnEditThatRacesAnUpdate() {
        api.put(PATH, "{policy_in: 'ACCEPT'}");
        Plugin plugin = cluster.plugin();
        Managed options = plugin.create(TOKEN, "{}");
        assertThat(plugin.warnings()).singleElement().asString().contains("policy_in");
        cluster.faults().on("PUT", PATH).run(() -> api.put(PATH, "{policy_out: 'DROP'}"));
        options.up("{enabled: true}");
        api.assertHolds(PATH, "{enable: 1, policy_out: 'DROP'}");
        assertThat(plugin.warnings()).anyMatch(warning -> warning.contains("outputPolicy changed outside"));
    }
}
