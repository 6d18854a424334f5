package dev.purlin.proxmox.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.kit.Operation;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.time.Clock;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxSettings;
import dev.purlin.testkit.Props;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.sshd.common.util.security.SecurityUtils;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.keyprovider.SimpleGeneratorHostKeyProvider;
import org.apache.sshd.server.shell.ProcessShellFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NodeShellTest {
    private static final OpenSsh SERVER = OpenSsh.start();
    private static final String BY_TOKEN = "apiToken: 'root@pam!t=secret'";

    @TempDir
    Path home;

    private final Map<String, String> variables = new HashMap<>();

    @AfterAll
    static void stop() {
        SERVER.close();
    }

    private Proxmox proxmox(String settings) {
        variables.put("HOME", home.toString());
        return new Proxmox(
                Records.bind(
                        ProxmoxSettings.class,
                        Props.of("{endpoint: 'https://127.0.0.1:" + SERVER.port() + "', insecure: true, " + settings
                                + "}")),
                new Environment(variables),
                new Redactor());
    }

    private NodeShell shell(String login) {
        return new NodeShell(
                proxmox(BY_TOKEN + ", ssh: {username: 'deploy', nodes: " + SERVER.nodes() + ", " + login + "}"),
                "pve1");
    }

    private NodeShell shell() {
        return shell(key("client"));
    }

    private static String key(String name) {
        return "privateKey: " + Props.quote(SERVER.read(name));
    }

    private void knowing(String line) throws IOException {
        Files.writeString(Files.createDirectories(home.resolve(".ssh")).resolve("known_hosts"), line);
    }

    @Test
    void wordsAndInputArriveUnchanged() {
        List<String> words = List.of("it's", "a b", "$HOME", "`id`", "*", "", "line\nbreak", "\\", "é; true");
        var command = new ArrayList<>(List.of("sh", "-c", "printf '<%s>' \"$@\"; cat", "sh"));
        command.addAll(words);

        assertThat(shell().run(command, Input.of("fed"))).isEqualTo("<" + String.join("><", words) + ">fed");
    }

    @Test
    void aFailureQuotesTheCommandEvenIfItLeftItsInputUnread() {
        assertThatThrownBy(() -> shell().run(
                                List.of("sh", "-c", "echo no room >&2; exit 3"), out -> out.write(new byte[8 << 20])))
                .hasMessage("running sh on node pve1 failed: no room (exit status 3)");
    }

    @Test
    void uploadsByStreamAndBySftp() throws IOException {
        Path streamed = SERVER.folder().resolve("it's streamed");
        Path copied = SERVER.folder().resolve("copied");
        String large = "0123456789".repeat(300_000);

        shell().upload(streamed.toString(), Input.of(large), OptionalInt.of(0700));
        shell().uploadBySftp(copied.toString(), Input.of(large), OptionalInt.of(0640));

        assertThat(Files.readString(streamed).equals(large) && Files.mismatch(streamed, copied) < 0)
                .isTrue();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(streamed)))
                .isEqualTo("rwx------");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(copied)))
                .isEqualTo("rw-r-----");
    }

    @Test
    void sudoIsUsedOnlyWhereItWorks() throws IOException {
        try {
            SERVER.program("sudo", "exit 1");
            assertThat(shell().run("echo", "plain")).isEqualTo("plain\n");
            SERVER.program("sudo", "echo sudo \"$@\"");
            assertThat(shell().run("qm", "list")).isEqualTo("sudo -n qm list\n");
        } finally {
            Files.delete(SERVER.folder().resolve("bin/sudo"));
        }
    }

    @Test
    void aStoppedOperationEndsTheCommand() {
        var operation = new Operation((level, message) -> {}, Clock.REAL);
        Input stopping = out -> operation.stop("cancelled");

        assertThatThrownBy(() -> operation.run(() -> shell().run(List.of("sleep", "600"), stopping)))
                .hasMessage("cancelled");
    }

    @Test
    void takesAnRsaKeyInPemFromTheEnvironment() {
        SERVER.authorize(SERVER.key("rsa", "rsa", "-b", "2048", "-m", "PEM"));
        variables.put("PROXMOX_VE_SSH_PRIVATE_KEY", SERVER.read("rsa"));

        assertThat(shell("").run("echo", "in")).isEqualTo("in\n");
    }

    /** The bundled Bouncy Castle has lost its signature, without which Oracle's JDK refuses these three from it. */
    @Test
    void ciphersComeFromTheJdk() throws GeneralSecurityException {
        shell().run("true");

        assertThat(List.of(
                        SecurityUtils.getCipher("AES/CTR/NoPadding").getProvider(),
                        SecurityUtils.getMac("HmacSHA256").getProvider(),
                        SecurityUtils.getKeyAgreement("ECDH").getProvider(),
                        SecurityUtils.getKeyAgreement("X25519").getProvider()))
                .map(provider -> provider.getName())
                .allMatch(name -> name.startsWith("Sun"));
    }

    @Test
    void aKeyThatCannotBeUsedIsNamed() {
        assertThatThrownBy(() -> shell(key(SERVER.key("stranger", "ed25519"))).run("true"))
                .hasMessageContainingAll("cannot log in", "as deploy", "the private key was refused");
        assertThatThrownBy(() -> shell(key(SERVER.key("locked", "ed25519", "-N", "passphrase", "-a", "1")))
                        .run("true"))
                .hasMessageContainingAll("ssh.privateKey", "without a passphrase");
        assertThatThrownBy(() -> shell("privateKey: '~/.ssh/id_rsa'").run("true"))
                .hasMessageContaining("must be the text");
    }

    @Test
    void logsInByTheAgentAndForwardsItOnlyWhenAsked() {
        variables.put("SSH_AUTH_SOCK", SERVER.agent("client").toString());
        variables.put("PROXMOX_VE_SSH_AGENT", "true");

        assertThatThrownBy(() -> shell("").run("ssh-add", "-L")).hasMessageContaining("Could not open a connection");
        assertThat(shell("agentForwarding: true").run("ssh-add", "-L"))
                .contains(SERVER.read("client.pub").split(" ", -1)[1]);
    }

    @Test
    void theKeyFollowsAnAgentThatUsesUpTheTries() {
        String[] wrong = IntStream.range(0, 7)
                .mapToObj(i -> SERVER.key("wrong" + i, "ed25519"))
                .toArray(String[]::new);
        String agent = "agent: true, agentSocket: '" + SERVER.agent(wrong) + "', ";

        assertThat(shell(agent + key("client")).run("echo", "in")).isEqualTo("in\n");
        assertThatThrownBy(() -> shell("agent: true, agentSocket: '" + home.resolve("none") + "'")
                        .run("true"))
                .hasMessageContaining("does not answer");
    }

    /** OpenSSH checks passwords against system accounts alone, so the library's own server stands in. */
    @Test
    void logsInWithThePasswordOfTheApiUser() throws IOException {
        try (SshServer server = SshServer.setUpDefaultServer()) {
            server.setHost("127.0.0.1");
            server.setKeyPairProvider(new SimpleGeneratorHostKeyProvider());
            server.setPublickeyAuthenticator(null);
            server.setPasswordAuthenticator(
                    (user, password, session) -> (user + ":" + password).equals("root:hunter2"));
            server.setCommandFactory(
                    (channel, line) -> new ProcessShellFactory("echo in", "echo", "in").createShell(channel));
            server.start();
            String settings =
                    "username: 'root@pam', password: 'hunter2', ssh: {nodes: [{name: 'pve1', address: '127.0.0.1', port: "
                            + server.getPort() + "}]}";

            assertThat(new NodeShell(proxmox(settings), "pve1").run("true")).startsWith("in");
            variables.put("PROXMOX_VE_SSH_PASSWORD", "another");
            assertThatThrownBy(() -> new NodeShell(proxmox(settings), "pve1").run("true"))
                    .hasMessageContaining("the password was refused");
        }
    }

    @Test
    void recordsAnUnknownHostOnce() throws IOException {
        knowing("# no final line break");

        shell().run("true");
        shell().run("true");

        assertThat(Files.readAllLines(home.resolve(".ssh/known_hosts")))
                .hasSize(2)
                .last()
                .asString()
                .startsWith("[127.0.0.1]:" + SERVER.port() + " ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"host.pub", "other-host.pub"})
    void asksForTheTypeOfHostKeyThatIsOnRecord(String key) throws IOException {
        String known = "not an entry\n[127.0.0.1]:" + SERVER.port() + " " + SERVER.read(key);
        knowing(known);

        shell().run("true");

        assertThat(home.resolve(".ssh/known_hosts")).hasContent(known);
    }

    @Test
    void refusesAChangedHostKey() throws IOException {
        knowing("not an entry\n[127.0.0.1]:" + SERVER.port() + " " + SERVER.read("client.pub"));

        assertThatThrownBy(() -> shell().run("touch", "reached"))
                .hasMessageContainingAll("has changed", "ssh-keygen -R");
        assertThat(SERVER.folder().resolve("reached")).doesNotExist();
    }

    @Test
    void goesThroughASocksProxyThatResolvesTheName() throws IOException {
        try (var proxy = new SocksProxy("ann:sesame", SERVER.port())) {
            variables.putAll(
                    Map.of("PROXMOX_VE_SSH_SOCKS5_SERVER", proxy.address(), "PROXMOX_VE_SSH_SOCKS5_USERNAME", "ann"));
            Function<String, NodeShell> shell = password -> new NodeShell(
                    proxmox(BY_TOKEN
                            + ", ssh: {username: 'deploy', nodes: [{name: 'pve1', address: 'pve1.test', port: 22}], socks5Password: '"
                            + password + "', " + key("client") + "}"),
                    "pve1");

            assertThat(shell.apply("sesame").run("echo", "in")).isEqualTo("in\n");
            assertThat(proxy.targets).containsExactly("pve1.test:22");
            assertThat(home.resolve(".ssh/known_hosts")).content().startsWith("pve1.test ");
            assertThatThrownBy(() -> shell.apply("wrong").run("true")).hasMessageContaining("ssh.socks5Password");
        }
    }

    @Test
    void saysWhatTheSettingsLack() {
        assertThatThrownBy(() -> new NodeShell(proxmox(BY_TOKEN), "pve1").run("qm"))
                .hasMessageContainingAll("running qm needs SSH", "ssh.username", "ssh.privateKey");
        assertThatThrownBy(() -> shell("agent: true").run("qm")).hasMessageContaining("SSH_AUTH_SOCK");
        assertThatThrownBy(() -> shell("socks5Username: 'ann'").run("qm")).hasMessageContaining("ssh.socks5Server");
    }

    @Test
    void findsANodeByItsGatewayOrItsName() {
        String plain = "{iface: 'eno1', address: '192.0.2.1'}";
        String six = "{iface: 'vmbr0', address6: '2001:db8::1', gateway6: '2001:db8::f'}";
        String four = "{iface: 'vmbr1', address: '192.0.2.2/24', gateway: '192.0.2.9'}";

        assertThat(Addresses.among(Props.json("[%s, %s, %s]".formatted(plain, six, four))))
                .contains("192.0.2.2");
        assertThat(Addresses.among(Props.json("[%s, %s]".formatted(plain, six))))
                .contains("2001:db8::1");
        assertThat(Addresses.among(Props.json("[%s]".formatted(plain)))).contains("192.0.2.1");
        assertThat(Addresses.of(proxmox(BY_TOKEN + ", ssh: {nodeAddressSource: 'dns'}"), "localhost"))
                .hasToString("127.0.0.1:22");
    }
}
