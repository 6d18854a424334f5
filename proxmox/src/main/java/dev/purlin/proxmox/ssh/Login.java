package dev.purlin.proxmox.ssh;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.provider.Environment;
import dev.purlin.proxmox.client.Ssh;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Who logs in to nodes and by which way: the {@code ssh} settings, completed from the environment. */
record Login(
        String username,
        Optional<String> password,
        Optional<String> privateKey,
        boolean agent,
        boolean agentForwarding,
        Optional<Path> agentSocket,
        Optional<Socks5.Proxy> proxy,
        Path knownHosts) {

    static Login of(Ssh settings, Environment environment) {
        String home = environment.first("HOME", "USERPROFILE").orElseGet(() -> System.getProperty("user.home"));
        return new Login(
                settings.username().orElse(""),
                settings.password(),
                settings.privateKey(),
                settings.agent().orElse(false),
                settings.agentForwarding().orElse(false),
                settings.agentSocket().map(Path::of),
                proxy(settings),
                Path.of(home, ".ssh", "known_hosts"));
    }

    private static Optional<Socks5.Proxy> proxy(Ssh settings) {
        String username = settings.socks5Username().orElse("");
        String password = settings.socks5Password().orElse("");
        if (settings.socks5Server().isEmpty() && username.isEmpty() && password.isEmpty()) {
            return Optional.empty();
        }
        Matcher server = Pattern.compile("([^/@\\s]+):(\\d{1,5})")
                .matcher(settings.socks5Server().orElse(""));
        if (!server.matches() || Integer.parseInt(server.group(2)) > 65_535) {
            throw new ProviderException(
                    "ssh.socks5Server (or PROXMOX_VE_SSH_SOCKS5_SERVER) must name the proxy as host:port");
        }
        return Optional.of(new Socks5.Proxy(
                new HostAndPort(server.group(1), Integer.parseInt(server.group(2))), username, password));
    }

    /** What the settings lack before a login can be tried. */
    List<String> missing() {
        var missing = new ArrayList<String>();
        if (username.isEmpty()) {
            missing.add("a user (ssh.username or PROXMOX_VE_SSH_USERNAME)");
        }
        boolean hasSecret = password.isPresent() || privateKey.isPresent();
        if (!agent && !hasSecret) {
            missing.add("a way to log in (ssh.agent, ssh.privateKey or ssh.password)");
        }
        if (agentSocket.isEmpty() && (agentForwarding || (agent && !hasSecret))) {
            missing.add("the agent's socket (ssh.agentSocket or SSH_AUTH_SOCK)");
        }
        return missing;
    }

    @Override
    public String toString() {
        return username;
    }
}
