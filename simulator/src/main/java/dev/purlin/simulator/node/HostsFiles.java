package dev.purlin.simulator.node;

import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Digest;
import dev.purlin.simulator.core.Formats;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Locks;
import dev.purlin.simulator.core.Routes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Each node's {@code /etc/hosts}. */
public final class HostsFiles {
    private static final String INSTALLED = """
            127.0.0.1 localhost.localdomain localhost
            ADDRESS NODE.example.com NODE

            # The following lines are desirable for IPv6 capable hosts

            ::1     ip6-localhost ip6-loopback
            fe00::0 ip6-localnet
            ff00::0 ip6-mcastprefix
            ff02::1 ip6-allnodes
            ff02::2 ip6-allrouters
            ff02::3 ip6-allhosts
            """;

    private final Map<String, String> written = new HashMap<>();

    public void write(String node, String content) {
        written.put(node, content);
    }

    void register(Routes routes) {
        routes.get("/nodes/{node}/hosts")
                .needs("/", "Sys.Audit")
                .returns(call -> Json.object("data", read(call.node()), "digest", Digest.of(read(call.node()))));
        routes.post("/nodes/{node}/hosts")
                .needs("/nodes/{node}", "Sys.Modify")
                .takes("data! digest:string(..64)")
                .does(call -> call.cluster().part(Locks.class).file("/var/lock/pve-etchosts.lck", 10, () -> {
                    call.checkDigest(Digest.of(read(call.node())));
                    Pattern.compile("\n").splitAsStream(call.text("data")).forEach(HostsFiles::check);
                    write(call.node(), call.text("data"));
                }));
    }

    private String read(String node) {
        return written.getOrDefault(
                node, INSTALLED.replace("ADDRESS", Cluster.address(node)).replace("NODE", node));
    }

    private static void check(String line) {
        if (line.isBlank() || line.strip().startsWith("#")) {
            return;
        }
        List<String> fields = Pattern.compile("\\s+").splitAsStream(line).toList();
        if (!Formats.isIp(fields.get(0))) {
            throw ApiError.parameter("data", "Invalid IP '" + fields.get(0) + "'");
        }
        for (String name : fields.subList(1, fields.size())) {
            if (!name.matches("[.a-zA-Z0-9-]+")) {
                throw ApiError.parameter("data", "Invalid Hostname '" + name + "'");
            }
        }
    }
}
