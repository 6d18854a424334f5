package dev.purlin.consul.acl;

import static dev.purlin.consul.acl.AclFixtures.METHOD;
import static dev.purlin.consul.acl.AclFixtures.kubernetes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.consul.ConsulSuite;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import java.util.List;
import org.junit.jupiter.api.Test;

class AclAuthMethodTest extends ConsulSuite {
    private final String host = cluster.relay.address();

    @Override
    protected Scenario scenario(String name) {
        String path = "acl/auth-method/" + name;
        return new Scenario(
                        METHOD,
                        "{name: '%s', type: 'kubernetes', description: 'pods', configJson: %s}"
                                .formatted(name, Props.quote(kubernetes(host).replace(",", " ,\n"))))
                .storedAs(method -> {
                    assertThat(method.id()).isEqualTo("auth-method-" + name);
                    assertThat(api.get(path).path("Config")).isEqualTo(Json.parse(kubernetes(host)));
                    assertThat(List.of(method.output("config"), method.output("configJson")))
                            .hasOnlyElementsOfType(Value.Hidden.class);
                })
                .updating("{configJson: %s}".formatted(Props.quote(kubernetes(host + "/other"))))
                .removing("description")
                .replacing("{name: '%s-other'}".formatted(name))
                .drifting(method -> api.edit(path, "{Config: %s}".formatted(kubernetes(host + "/edited"))))
                .deletedBy(method -> api.delete(path))
                .importedBy(method -> name);
    }

    @Test
    void eitherFormOfTheConfigurationCanChangeAndFillsTheOther() {
        Plugin plugin = cluster.plugin();
        Managed method = plugin.create(METHOD, "{type: 'kubernetes', config: %s}".formatted(kubernetes(host)));
        method.up("{type: 'kubernetes', config: %s}".formatted(kubernetes(host + "/b")));
        assertThat(method.output("configJson").text()).contains(host + "/b");
        String asJson = "{type: 'kubernetes', configJson: %s}";
        assertThat(method.up(asJson.formatted(Props.quote(kubernetes(host + "/b"))))
                        .changes())
                .isEmpty();
        method.up(asJson.formatted(Props.quote(kubernetes(host + "/c"))));

        Value found = plugin.invoke(
                "consul:index/getAclAuthMethod:getAclAuthMethod",
                "{name: '%s'}".formatted(method.output("name").text()));
        assertThat(found.get("id")).isEqualTo(method.output("name"));
        assertThat(found.get("config").get("Host").text()).isEqualTo(host + "/c");
        assertThat(found.get("maxTokenTtl").text()).isEqualTo("0s");
        assertThat(method.problems("{type: 'jwt'}"))
                .singleElement()
                .asString()
                .contains("set one of configJson, config");
    }

    @Test
    void renamingTheResourceKeepsTheMethod() {
        String name = unique();
        String inputs = "{name: '%s', type: 'kubernetes', config: %s}".formatted(name, kubernetes(host));
        Managed old = cluster.plugin().create(METHOD, inputs);
        Plugin next = cluster.plugin();
        next.create(METHOD, inputs);
        old.in(next).destroy();
        assertThat(api.status("acl/auth-method/" + name)).isEqualTo(200);
        assertThat(next.warnings()).singleElement().asString().contains("exists already");
    }
}
