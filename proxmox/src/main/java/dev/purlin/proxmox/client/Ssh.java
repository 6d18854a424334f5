package dev.purlin.proxmox.client;

import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.annotation.Unlisted;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The {@code ssh} settings. */
public record Ssh(
        @Doc("The account on the nodes; by default the API user without its realm. Also `PROXMOX_VE_SSH_USERNAME`.")
        Optional<String> username,

        @Doc("Its password; by default the API user's. Also `PROXMOX_VE_SSH_PASSWORD`.") @Secret
        Optional<String> password,

        @Doc("A private key without a passphrase, as PEM text. Also `PROXMOX_VE_SSH_PRIVATE_KEY`.") @Secret
        Optional<String> privateKey,

        @Doc("Logs in with the keys of the SSH agent. Also `PROXMOX_VE_SSH_AGENT`.")
        Optional<Boolean> agent,

        @Doc("The agent's socket. Also `PROXMOX_VE_SSH_AUTH_SOCK` or `SSH_AUTH_SOCK`.")
        Optional<String> agentSocket,

        @Doc("Lets the node use the agent. Also `PROXMOX_VE_SSH_AGENT_FORWARDING`.")
        Optional<Boolean> agentForwarding,

        @Doc("A SOCKS 5 proxy, as `host:port`. Also `PROXMOX_VE_SSH_SOCKS5_SERVER`.")
        Optional<String> socks5Server,

        @Doc("The proxy's user. Also `PROXMOX_VE_SSH_SOCKS5_USERNAME`.")
        Optional<String> socks5Username,

        @Doc("The proxy's password. Also `PROXMOX_VE_SSH_SOCKS5_PASSWORD`.") @Secret
        Optional<String> socks5Password,

        @Doc("Where the address of a node that `nodes` leaves out comes from; by default the API.")
        @OneOf({"api", "dns"})
        Optional<String> nodeAddressSource,

        @Doc("The addresses of nodes.") List<Node> nodes,
        @Unlisted Optional<Node> node) {

    public record Node(
            @Doc("The node's name.") String name,
            @Doc("Its host name or IP address.") String address,

            @Doc("Its SSH port.") @Default("22") @Range(min = 1, max = 65_535)
            int port) {}

    Ssh resolved(Variables variables, Optional<String> apiUser, Optional<String> apiPassword) {
        return new Ssh(
                variables.or(username, "SSH_USERNAME").or(() -> apiUser.map(user -> user.replaceFirst("@[^@]*$", ""))),
                variables.or(password, "SSH_PASSWORD").or(() -> apiPassword),
                variables.or(privateKey, "SSH_PRIVATE_KEY"),
                variables.flag(agent, "SSH_AGENT"),
                variables
                        .or(agentSocket, "SSH_AUTH_SOCK")
                        .or(() -> variables.environment().first("SSH_AUTH_SOCK")),
                variables.flag(agentForwarding, "SSH_AGENT_FORWARDING"),
                variables.or(socks5Server, "SSH_SOCKS5_SERVER"),
                variables.or(socks5Username, "SSH_SOCKS5_USERNAME"),
                variables.or(socks5Password, "SSH_SOCKS5_PASSWORD"),
                nodeAddressSource,
                Stream.concat(nodes.stream(), node.stream()).toList(),
                Optional.empty());
    }
}
