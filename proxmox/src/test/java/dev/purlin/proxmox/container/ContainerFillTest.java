package dev.purlin.proxmox.container;

import static dev.purlin.proxmox.container.Site.TOKEN;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.value.Json;
import dev.purlin.proxmox.Cluster;
import dev.purlin.proxmox.ProxmoxProvider;
import dev.purlin.simulator.Exchange;
import dev.purlin.testkit.Fill;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ContainerFillTest {
    private static final String KEY =
            "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl key{n}";

    @RegisterExtension
    final Cluster cluster = Cluster.start();

    private final Site site = Site.in(cluster);

    @Test
    void everyInputReachesTheServerAndComesBack() {
        site.container("poolId: 'lab', vmId: 345");
        String network = "/nodes/" + cluster.node() + "/network";
        cluster.api.post(network, "{iface: 'vmbr71', type: 'bridge', autostart: 1}");
        cluster.api.put(network, "{}");
        var fill = new Fill(new ProxmoxProvider(), TOKEN, cluster::pluginAsRoot, name -> name.toLowerCase(Locale.ROOT));
        if (cluster.isHost()) {
            fill.except("the API cannot upload a snippet", "hookScriptFileId")
                    .except("they need a system in the archive", "operatingSystem.type")
                    .staying("the container would start, and has no system", "started");
        }
        fill.onWire(container -> sent())
                .with("""
                        {nodeName: '%s', vmId: 345, poolId: 'lab', tags: 'tag{n}', hookScriptFileId: 'local:snippets/hook.sh',
                         started: false, '*.templateFileId': '%s', '*.hostname': 'host{n}', '*.domain': 'example.com',
                         '*.server': '192.0.2.53', '*.servers': '192.0.2.{n}', '*.keys': '%s', '*.password': 'secret-{n}',
                         '*.ipv4.address': '192.0.2.{n}/24', '*.ipv4.gateway': '192.0.2.254',
                         '*.ipv6.address': '2001:db8::{n}/64', '*.ipv6.gateway': '2001:db8::fe',
                         '*.macAddress': 'BC:24:11:00:00:0{n}', 'networkInterfaces.name': 'eth{n}', '*.bridge': 'vmbr71',
                         'disk.datastoreId': 'tank', 'disk.size': 3, 'disk.replicate': false, 'cpu.units': 200, environmentVariables: {A: 'b', C: 'd'},
                         'mountPoints.path': '/m{n}', 'mountPoints.volume': 'local-lvm', 'mountPoints.size': '{n}G',
                         'devicePassthroughs.path': '/dev/tty{n}', '*.mode': '064{n}', 'waitForIp.ipv4': true, 'waitForIp.ipv6': true}
                        """.formatted(cluster.node(), site.archive(), KEY))
                .exclusive("initialization.dns.server", "initialization.dns.servers")
                .single("initialization.userAccount.keys")
                .except(
                        "they have tests of their own",
                        "clone",
                        "restore",
                        "migrate",
                        "lxcOptions",
                        "idmaps",
                        "template",
                        "protection")
                .unsent(
                        "they steer the provider",
                        "nodeName",
                        "started",
                        "waitForIp",
                        "timeoutCreate",
                        "timeoutClone",
                        "timeoutUpdate",
                        "timeoutDelete",
                        "timeoutStart")
                .unreadable("initialization.dns.server")
                .freeText("environmentVariables", "*.entrypoint")
                .staying(
                        "volumes stay where and as large as they are",
                        "disk.datastoreId",
                        "disk.size",
                        "mountPoints.size")
                .staying("the guest is known by it", "*.macAddress")
                .named("""
                        {poolId: 'pool', startOnBoot: 'onboot', hookScriptFileId: 'hookscript', environmentVariables: 'env',
                         '*.upDelay': 'up', '*.downDelay': 'down', operatingSystem: '', '*.templateFileId': 'ostemplate', 'operatingSystem.type': 'ostype',
                         console: '', 'console.enabled': 'console', 'console.type': 'cmode', '*.ttyCount': 'tty',
                         cpu: '', '*.architecture': 'arch', '*.limit': 'cpulimit', '*.units': 'cpuunits', memory: '', '*.dedicated': 'memory',
                         '*.mounts': 'mount', initialization: '', '*.dns': '', '*.domain': 'searchdomain', '*.server': 'nameserver',
                         '*.servers': 'nameserver', '*.userAccount': '', '*.keys': 'keys.{#}', '*.ipConfigs': 'net{#}',
                         '*.ipv4': '', '*.ipv4.address': 'ip', '*.ipv4.gateway': 'gw', '*.ipv6': '', '*.ipv6.address': 'ip6', '*.ipv6.gateway': 'gw6',
                         disk: 'rootfs', '*.datastoreId': 'storage', mountPoints: 'mp{#}', 'mountPoints.path': 'mp', 'mountPoints.volume': 'storage',
                         '*.readOnly': 'ro', networkInterfaces: 'net{#}', 'networkInterfaces.enabled': 'link_down', '*.hostManaged': 'host-managed',
                         '*.macAddress': 'hwaddr', '*.rateLimit': 'rate', '*.vlanId': 'tag', devicePassthroughs: 'dev{#}',
                         'devicePassthroughs.path': 'bare', '*.denyWrite': 'deny-write'}
                        """)
                .sentAs("networkInterfaces.enabled", enabled -> enabled.equals("true") ? "0" : "1")
                .sentAs("mountPoints.size", size -> size.replace("G", ""))
                .verify();
    }

    /** The last create and the update after it, with their property strings taken apart. */
    private JsonNode sent() {
        ObjectNode sent = Json.object();
        for (String path : List.of(".*/lxc", ".*/config")) {
            List<Exchange> requests = cluster.requests("POST|PUT", path);
            requests.get(requests.size() - 1)
                    .parameters()
                    .properties()
                    .forEach(parameter ->
                            add(sent, parameter.getKey(), parameter.getValue().asText()));
        }
        return sent;
    }

    private static void add(ObjectNode sent, String name, String text) {
        if (name.equals("ssh-public-keys")) {
            text.lines().forEach(sent.putArray("keys")::add);
        } else if (name.matches("env|startup|features|rootfs|(mp|net|dev)\\d+")) {
            ObjectNode parts = sent.putObject(name);
            for (String part : text.split("[,\0]", -1)) {
                String[] pair = part.split("[=:]", 2);
                if (part.contains("=")) {
                    parts.put(pair[0], pair[1]);
                } else if (pair.length == 2) {
                    parts.put("storage", pair[0]).put("size", pair[1]);
                } else {
                    parts.put("bare", part);
                }
            }
        } else {
            sent.put(name, text);
        }
    }
}
