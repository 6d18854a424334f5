package dev.purlin.examples.proxmox;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import io.muehlbachler.pulumi.proxmoxve.Hosts;
import io.muehlbachler.pulumi.proxmoxve.HostsArgs;
import io.muehlbachler.pulumi.proxmoxve.inputs.HostsEntryArgs;
import java.util.List;

/** Gives every node of a cluster the same hosts file. */
public final class Lab {
    private static final List<String> NODES = List.of("pve1", "pve2", "pve3");

    private Lab() {}

    public static void main(String[] arguments) {
        Pulumi.run(Lab::declare);
    }

    public static void declare(Context context) {
        List<HostsEntryArgs> entries = List.of(
                entry("127.0.0.1", "localhost.localdomain", "localhost"),
                entry("192.0.2.11", "pve1.example.com", "pve1"),
                entry("192.0.2.12", "pve2.example.com", "pve2"),
                entry("192.0.2.13", "pve3.example.com", "pve3"),
                entry("192.0.2.40", "nas"));
        for (String node : NODES) {
            var hosts = new Hosts(
                    node, HostsArgs.builder().nodeName(node).entry(entries).build());
            context.export(node, hosts.digest());
        }
    }

    private static HostsEntryArgs entry(String address, String... names) {
        return HostsEntryArgs.builder().address(address).hostnames(names).build();
    }
}
