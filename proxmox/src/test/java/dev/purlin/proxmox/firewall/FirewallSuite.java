package dev.purlin.proxmox.firewall;

import dev.purlin.proxmox.ProxmoxProvider;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.proxmox.SeededGuests;
import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Managed;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The lifecycle suite on a cluster whose first node gets a VM and a container when a test asks for them. */
abstract class FirewallSuite extends ProxmoxSuite {
    static final String RULES = "proxmoxve:firewall/rulesLegacy:RulesLegacy";
    static final String CLUSTER = "/cluster/firewall";

    final String node = cluster.node();
    private final Map<String, Integer> guests = new HashMap<>();

    /** The ID of this test's {@code qemu} or {@code lxc} guest. */
    int guest(String type) {
        return guests.computeIfAbsent(type, unused -> SeededGuests.add(cluster, type));
    }

    String firewallOf(String type) {
        return "/nodes/%s/%s/%d/firewall".formatted(node, type, guest(type));
    }

    /** The properties that name the VM's firewall. */
    String onVm() {
        return "nodeName: '%s', vmId: %d".formatted(node, guest("qemu"));
    }

    String importIdOf(String type) {
        return "%s/%s/%d".formatted(type.equals("qemu") ? "vm" : "container", node, guest(type));
    }

    /** The wire is the last write, unless the test says otherwise. */
    Fill fill(String token) {
        return new Fill(
                        new ProxmoxProvider(),
                        token,
                        cluster::plugin,
                        name -> name.replaceAll("(?=[A-Z])", "_").toLowerCase(Locale.ROOT))
                .onWire(resource -> cluster.lastWrite().parameters())
                .named("{enabled: 'enable', '*.enabled': 'enable'}")
                .unsent("it is in the path", "nodeName", "vmId", "containerId");
    }

    /** For a resource that takes turns between the two guests. */
    Fill fillForGuests(String token, String suffix) {
        return fill(token)
                .with("{%s, containerId: %d}".formatted(onVm(), guest("lxc")))
                .exclusive("vmId", "containerId")
                .importedBy(resource -> importIdOf(typeOf(resource)) + suffix);
    }

    static Fill withRules(Fill fill) {
        return fill.with("""
                        {'rules.type': 'out', 'rules.macro': 'SSH', 'rules.proto': 'tcp', 'rules.sport': '100{n}', 'rules.dport': '22',
                         'rules.source': '10.0.0.{n}', 'rules.dest': '10.1.0.{n}', 'rules.log': 'info'}""").except("it follows from the order", "rules.pos");
    }

    String firewallOf(Managed resource) {
        return firewallOf(typeOf(resource));
    }

    private static String typeOf(Managed resource) {
        return resource.output("vmId").isNull() ? "lxc" : "qemu";
    }

    /** One parameter of each element of a list. */
    List<String> column(String path, String parameter) {
        return api.get(path)
                .valueStream()
                .map(entry -> entry.path(parameter).asText())
                .toList();
    }

    /** Rules that accept these TCP ports. */
    static String accepting(int... ports) {
        return IntStream.of(ports)
                .mapToObj("{type: 'in', action: 'ACCEPT', proto: 'tcp', dport: '%d'}"::formatted)
                .collect(Collectors.joining(", ", "[", "]"));
    }

    void addRule(String list, int port) {
        api.post(list, "{type: 'in', action: 'ACCEPT', proto: 'tcp', enable: 1, dport: " + port + "}");
    }
}
