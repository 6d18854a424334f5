package dev.purlin.proxmox.sdn;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.proxmox.ProxmoxProvider;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Scenario;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** What the tests of SDN objects share: the lifecycle suite, and a run that fills every field. */
abstract class SdnSuite extends ProxmoxSuite {
    static final String SDN = "/cluster/sdn";

    private final String token;

    SdnSuite(String token) {
        this.token = token;
    }

    /** Says which values the fields take, and what they are called in the API. */
    abstract Fill filling(Fill fill);

    @Test
    void sendsAndReadsEveryField() {
        filling(new Fill(
                                new ProxmoxProvider(),
                                token,
                                this::start,
                                name -> name.replaceAll("(?=[A-Z])", "-").toLowerCase(Locale.ROOT))
                        .onWire(resource -> cluster.lastWrite().parameters()))
                .verify();
    }

    /** A scenario for the object at this path, which is stored with these values and drifts by this edit. */
    Scenario at(String path, String inputs, String stored, String edit) {
        return new Scenario(token, inputs)
                .storedAs(resource -> {
                    api.assertHolds(path, stored);
                    assertLookedUp(resource);
                })
                .drifting(resource -> api.put(path, edit))
                .deletedBy(resource -> api.delete(path));
    }

    /** The arguments with which the resource's function finds it. */
    String arguments(Managed resource) {
        return "{id: '%s'}".formatted(resource.id());
    }

    String importId(Managed resource) {
        return resource.id();
    }

    /** The function gives what was declared, and the resource lists the object. */
    private void assertLookedUp(Managed resource) {
        String function = token.replaceFirst("\\w+:(\\w+)$", "get$1:get$1");
        try (Plugin plugin = start()) {
            assertThat(plugin.invoke(function, arguments(resource)).fields())
                    .containsAllEntriesOf(resource.state().inputs().plain().fields().entrySet().stream()
                            .filter(input -> !input.getKey().startsWith("__"))
                            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)))
                    .containsKey("id");
            assertThat(plugin.list(token)).contains(importId(resource));
        }
    }

    /** Creates the object unless it is there; the steps of the lifecycle suite share one cluster. */
    void ensure(String list, String name, String parameters) {
        if (api.get(SDN + list)
                .valueStream()
                .flatMap(JsonNode::valueStream)
                .noneMatch(value -> value.asText().equals(name))) {
            api.post(SDN + list, parameters);
        }
    }
}
