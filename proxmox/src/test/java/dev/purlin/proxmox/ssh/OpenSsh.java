package dev.purlin.proxmox.ssh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.testkit.Props;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A real OpenSSH server on loopback that stands for every node. Its keys, its one account and that account's home live
 * in a temporary folder; the machine's own accounts are hidden from it. Closing it ends its processes.
 */
public final class OpenSsh implements AutoCloseable {
    public static final String USER = "deploy";
    // As root, sshd wants a system account and a folder of its own, so it then runs under this unused ID.
    private static final int UNPRIVILEGED = 61_022;

    private final Installation installation = Installation.get();
    private final Path folder;
    private final int port = Tools.freePorts(1)[0];
    private final int uid;
    private final List<String> asUser;
    private final List<Process> processes = new ArrayList<>();

    private OpenSsh() throws IOException {
        folder = Files.createTempDirectory("purlin-ssh");
        int own = (Integer) Files.getAttribute(folder, "unix:uid");
        uid = own == 0 ? UNPRIVILEGED : own;
        Files.setAttribute(folder, "unix:uid", uid);
        asUser = own == 0 ? List.of("setpriv", "--reuid=" + uid, "--regid=" + uid, "--clear-groups") : List.of();
        write("passwd", USER + ":x:" + uid + ":" + uid + "::" + folder + ":/bin/sh\n");
        write("group", USER + ":x:" + uid + ":\n");
        exec("mkdir", "bin", "home");
        key("host", "ed25519");
        key("other-host", "ecdsa");
        authorize(key("client", "ed25519"));
        write(
                "sshd_config",
                """
                ListenAddress 127.0.0.1:%d
                HostKey FOLDER/host
                HostKey FOLDER/other-host
                AuthorizedKeysFile FOLDER/authorized_keys
                PidFile none
                StrictModes no
                PasswordAuthentication no
                KbdInteractiveAuthentication no
                PermitUserRC no
                PerSourcePenalties no
                SetEnv PATH=FOLDER/bin:%s:/usr/bin:/bin
                Subsystem sftp internal-sftp
                """.formatted(port, installation.sshd().getParent()).replace("FOLDER", folder.toString())
                        + installation.settings());
        Process server = start(installation.sshd().toString(), "-D", "-e", "-f", folder + "/sshd_config");
        Tools.await("sshd", () -> !server.isAlive() || read("log").contains("Server listening"));
        assertThat(server.isAlive()).as(read("log")).isTrue();
    }

    public static OpenSsh start() {
        return unchecked(OpenSsh::new);
    }

    public int port() {
        return port;
    }

    /** The account's home, where commands start. */
    public Path folder() {
        return folder;
    }

    /** The value of {@code ssh.nodes}. */
    public String nodes() {
        return Stream.of("pve1", "pve2", "pve3")
                .map(node -> "{name: '%s', address: '127.0.0.1', port: %d}".formatted(node, port))
                .collect(Collectors.joining(", ", "[", "]"));
    }

    /** The value of the {@code ssh} setting. Use it with {@link #environment}. */
    public String settings() {
        return "{username: '%s', privateKey: %s, nodes: %s}".formatted(USER, Props.quote(read("client")), nodes());
    }

    /** Keeps the provider's known_hosts in the temporary folder. */
    public Map<String, String> environment() {
        return Map.of("HOME", folder.resolve("home").toString());
    }

    /** Puts a shell script on the account's PATH, in place of a program such as {@code qm}. */
    public void program(String name, String script) {
        write("bin/" + name, "#!/bin/sh\n" + script + "\n");
        unchecked(() -> Files.setPosixFilePermissions(
                folder.resolve("bin/" + name), PosixFilePermissions.fromString("rwxr-xr-x")));
    }

    /** Makes a folder that the account may write to. */
    public Path directory(String name) {
        exec("mkdir", "-p", name);
        return folder.resolve(name);
    }

    public String read(String file) {
        return unchecked(() -> Files.readString(folder.resolve(file)));
    }

    /** Makes a key pair in the files {@code name} and {@code name.pub}, and returns the name. */
    String key(String name, String type, String... options) {
        var command =
                new ArrayList<>(List.of(installation.program("ssh-keygen"), "-q", "-t", type, "-N", "", "-f", name));
        command.addAll(List.of(options));
        exec(command.toArray(String[]::new));
        return name;
    }

    void authorize(String key) {
        exec("sh", "-c", "cat " + key + ".pub >>authorized_keys");
    }

    /** Starts an agent with these keys, and returns its socket. */
    Path agent(String... keys) {
        Path socket = folder.resolve("agent" + processes.size());
        start(installation.program("ssh-agent"), "-D", "-a", socket.toString());
        Tools.await("ssh-agent", () -> Files.exists(socket));
        Arrays.stream(keys)
                .forEach(key -> exec("env", "SSH_AUTH_SOCK=" + socket, installation.program("ssh-add"), key));
        return socket;
    }

    /** The file is the account's, which can so read it under any umask. */
    public void write(String file, String text) {
        unchecked(() -> Files.setAttribute(Files.writeString(folder.resolve(file), text), "unix:uid", uid));
    }

    private void exec(String... command) {
        Process process = start(command);
        int status = unchecked(process::waitFor);
        assertThat(status).as(read("log")).isZero();
    }

    private Process start(String... command) {
        var builder = new ProcessBuilder(
                        Stream.concat(asUser.stream(), Stream.of(command)).toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()));
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder.environment()
                .putAll(Map.of(
                        "HOME",
                        folder.toString(),
                        "LD_PRELOAD",
                        installation.nssWrapper(),
                        "NSS_WRAPPER_PASSWD",
                        folder + "/passwd",
                        "NSS_WRAPPER_GROUP",
                        folder + "/group"));
        Process process = unchecked(builder::start);
        processes.add(process);
        return process;
    }

    private static <T> T unchecked(Callable<T> action) {
        try {
            return action.call();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        for (Process process : processes) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        Tools.deleteTree(folder);
    }
}
