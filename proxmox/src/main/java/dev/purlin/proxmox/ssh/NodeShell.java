package dev.purlin.proxmox.ssh;

import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.proxmox.client.Proxmox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/** Commands and uploads on one node, over SSH. The SSH library is loaded by the first of them. */
public final class NodeShell {
    // These are the programs that the sudoers rules written for the existing provider allow.
    private static final String WANTS_SUDO = "test \"$(id -u)\" != 0 && "
            + "(sudo -n /usr/sbin/pvesm apiinfo || sudo -n /usr/sbin/qm help) </dev/null >/dev/null 2>&1";
    private static final int LONGEST_QUOTE = 2_000;

    private final Proxmox proxmox;
    private final String node;

    public NodeShell(Proxmox proxmox, String node) {
        this.proxmox = proxmox;
        this.node = node;
    }

    /** What the settings lack for SSH, as in "SSH to the node, but the provider has no ...". It connects nowhere. */
    public static Optional<String> lack(Proxmox proxmox) {
        List<String> missing = Login.of(proxmox.ssh(), proxmox.environment()).missing();
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of("SSH to the node, but the provider's settings lack " + String.join(" and ", missing));
    }

    /** Runs a program with root's rights and returns its output. Each word reaches it unchanged; a failure throws. */
    public String run(String... command) {
        return run(List.of(command), Input.NONE);
    }

    public String run(List<String> command, Input input) {
        return connected("running " + command.get(0), connection -> execute(connection, command, "", input));
    }

    /** Writes a file through {@code tee}, with root's rights. */
    public void upload(String path, Input content, OptionalInt mode) {
        connected("writing " + path, connection -> {
            execute(connection, List.of("/usr/bin/tee", path), " >/dev/null", content);
            if (mode.isPresent()) {
                execute(connection, List.of("chmod", Integer.toOctalString(mode.getAsInt()), path), "", Input.NONE);
            }
            return path;
        });
    }

    /** Writes a file with the rights of the SSH user. */
    public void uploadBySftp(String path, Input content, OptionalInt mode) {
        connected("writing " + path + " by SFTP", connection -> {
            connection.put(path, content, mode);
            return path;
        });
    }

    private String execute(Connection connection, List<String> command, String redirect, Input input)
            throws IOException {
        boolean sudo = proxmox.once("sudo on " + node, () -> wantsSudo(connection));
        String line = command.stream().map(NodeShell::quote).collect(Collectors.joining(" "));
        Connection.Result result = connection.execute((sudo ? "sudo -n " : "") + line + redirect, input);
        if (result.status() == 0) {
            return result.output();
        }
        String said = (result.errors().isBlank() ? result.output() : result.errors()).strip();
        String mend = said.contains("sudo:") || said.contains("Permission denied")
                ? "; log in as root, or let the SSH user run pvesm and " + command.get(0) + " with sudo and no password"
                : "";
        throw new IOException(said.substring(Math.max(0, said.length() - LONGEST_QUOTE)) + " (exit status "
                + result.status() + ")" + mend);
    }

    private static boolean wantsSudo(Connection connection) {
        try {
            return connection.execute("sh -c " + quote(WANTS_SUDO), Input.NONE).status() == 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String quote(String word) {
        if (word.indexOf('\0') >= 0) {
            throw new ProviderException("a command on a node cannot take text with a NUL character; remove it");
        }
        return "'" + word.replace("'", "'\\''") + "'";
    }

    private interface Work {
        String on(Connection connection) throws IOException;
    }

    private String connected(String what, Work work) {
        lack(proxmox).ifPresent(lack -> {
            throw new ProviderException(what + " needs " + lack);
        });
        var dialer = new Dialer(Login.of(proxmox.ssh(), proxmox.environment()), Addresses.of(proxmox, node));
        // A stock sshd drops connections once ten are waiting to log in.
        try (Connection connection = proxmox.turns().take("SSH login to " + node, dialer::open)) {
            return work.on(connection);
        } catch (IOException | UncheckedIOException e) {
            Operation.checkRunning();
            throw new ProviderException(what + " on node " + node + " failed: " + Dialer.reason(e), e);
        }
    }
}
