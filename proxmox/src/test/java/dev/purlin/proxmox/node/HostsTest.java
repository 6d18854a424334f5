package dev.purlin.proxmox.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.testkit.Scenario;
import java.util.Map;
import java.util.stream.Collectors;

class HostsTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:index/hosts:Hosts";
    private static final String BASE = "127.0.0.1 localhost\n192.0.2.1 pve1.example.com pve1\n";

    @Override
    protected Scenario scenario(String name) {
        String text = BASE + "2001:db8::5 " + name + "\n";
        return new Scenario(TOKEN, hosts(text))
                .storedAs(hosts -> {
                    assertThat(file().replaceAll("(?m)^(#.*)?\n", "")).isEqualTo(text);
                    assertThat(hosts.id()).isEqualTo("pve1_hosts");
                    assertThat(hosts.output("digest").text())
                            .isEqualTo(
                                    api.get("/nodes/pve1/hosts").path("digest").asText());
                    assertThat(hosts.output("addresses[2]").text()).isEqualTo("2001:db8::5");
                    assertThat(hosts.output("hostnames[1][1]").text()).isEqualTo("pve1");
                    assertThat(hosts.output("entries")).isEqualTo(hosts.output("entry"));
                })
                .updating(hosts(BASE + "192.0.2.7 other\n"))
                .replacing("{nodeName: 'pve2'}")
                .drifting(hosts -> api.call("POST", "/nodes/pve1/hosts", Map.of("data", BASE)))
                .importedBy(hosts -> "pve1")
                .outlivesDelete()
                .without(Scenario.Part.REMOVAL, "every input is required")
                .without(Scenario.Part.OUTSIDE_DELETION, "a node always has the file");
    }

    /** The inputs that declare these lines. */
    private static String hosts(String lines) {
        return lines.lines()
                .map(line -> "{address: '%s', hostnames: ['%s']}"
                        .formatted(line.split(" ", 2)[0], line.split(" ", 2)[1].replace(" ", "', '")))
                .collect(Collectors.joining(", ", "{nodeName: 'pve1', entry: [", "]}"));
    }

    private String file() {
        return api.get("/nodes/pve1/hosts").path("data").asText();
    }
}
