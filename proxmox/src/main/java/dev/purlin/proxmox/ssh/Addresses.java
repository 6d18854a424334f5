package dev.purlin.proxmox.ssh;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.ProviderException;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Ssh;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;

/** Where a node's SSH server is: where the settings say, else at the address that the API or DNS gives. */
final class Addresses {
    private Addresses() {}

    static HostAndPort of(Proxmox proxmox, String node) {
        Ssh settings = proxmox.ssh();
        return settings.nodes().stream()
                .filter(given -> given.name().equals(node))
                .map(given -> new HostAndPort(given.address(), given.port()))
                .findFirst()
                .orElseGet(() -> proxmox.once(
                        "address of " + node, () -> new HostAndPort(find(proxmox, node), HostAndPort.SSH)));
    }

    private static String find(Proxmox proxmox, String node) {
        boolean dnsOnly = proxmox.ssh().nodeAddressSource().orElse("").equals("dns");
        Optional<String> reported = dnsOnly
                ? Optional.empty()
                : among(proxmox.at("nodes/{}/network", node).get());
        return reported.or(() -> resolve(node))
                .orElseThrow(() -> new ProviderException(
                        "cannot find an address for SSH to node " + node + "; give it in ssh.nodes"));
    }

    /** An interface with a gateway is the most likely to be reachable from outside. */
    static Optional<String> among(JsonNode interfaces) {
        return first(interfaces, "gateway", "address")
                .or(() -> first(interfaces, "gateway6", "address6"))
                .or(() -> first(interfaces, "address", "address"))
                .or(() -> first(interfaces, "address6", "address6"));
    }

    private static Optional<String> first(JsonNode interfaces, String having, String address) {
        return interfaces
                .valueStream()
                .filter(each -> each.hasNonNull(having))
                .sorted(Comparator.comparing(each -> each.path("iface").asText()))
                .flatMap(each -> Loose.text(each.path(address)).stream())
                .map(text -> text.replaceFirst("/.*", ""))
                .findFirst();
    }

    private static Optional<String> resolve(String node) {
        try {
            return Arrays.stream(InetAddress.getAllByName(node))
                    .min(Comparator.comparing(address -> !(address instanceof Inet4Address)))
                    .map(InetAddress::getHostAddress);
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }
}
