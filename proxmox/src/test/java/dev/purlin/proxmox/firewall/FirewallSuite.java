package dev.purlin.proxmox.firewall;

import dev.purlin.proxmox.ProxmoxProvider;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.simulator.guest.Guests;
import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Managed;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The lifecycle suite on a cluster with the VM 100 and the container 200 on pve1. */
abstract class FirewallSuite extends ProxmoxSuite {
    static final String RULES = "proxmoxve:firewall/rulesLegacy:RulesLegacy";
    static final String CLUSTER = "/cluster/firewall";
    static final String VM = "/nodes/pve1/qemu/100/firewall";
    static final String CONTAINER = "/nodes/pve1/lxc/200/firewall";

    FirewallSuite() {
        cluster.simulator().edit(Guests.class, guests -> {
            guests.create("pve1", "qemu", 100);
            guests.create("pve1", "lxc", 200);
        });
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
                .with("{nodeName: 'pve1', vmId: 100, containerId: 200}")
                .exclusive("vmId", "containerId")
                .importedBy(resource -> (isVm(resource) ? "vm/pve1/100" : "container/pve1/200") + suffix);
    }

    static Fill withRules(Fill fill) {
        return fill.with("""
                        {'rules.type': 'out', 'rules.macro': 'SSH', 'rules.proto': 'tcp', 'rules.sport': '100{n}', 'rules.dport': '200{n}',
                         'rules.source': '10.0.0.{n}', 'rules.dest': '10.1.0.{n}', 'rules.log': 'info'}""").except("it follows from the order", "rules.pos");
    }

    static String firewallOf(Managed resource) {
        return isVm(resource) ? VM : CONTAINER;
    }

    private static boolean isVm(Managed resource) {
        return !resource.output("vmId").isNull();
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
