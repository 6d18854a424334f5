package dev.purlin.consul.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.consul.ConsulProvider;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.ConsulVersion;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a real agent that demands a client certificate, with files written by Consul's own {@code tls} command. */
class TlsTest {
    @TempDir
    static Path files;

    private static ConsulServer server;

    @BeforeAll
    static void start() throws Exception {
        for (String command :
                List.of("ca create", "cert create -server", "cert create -cli", "ca create -domain other")) {
            var arguments = new ArrayList<>(List.of(Tools.program("consul").toString(), "tls"));
            arguments.addAll(List.of(command.split(" ", -1)));
            assertThat(new ProcessBuilder(arguments)
                            .directory(files.toFile())
                            .start()
                            .waitFor())
                    .isZero();
        }
        String keys =
                "ca_file: '@/consul-agent-ca.pem', cert_file: '@/dc1-server-consul-0.pem', key_file: '@/dc1-server-consul-0-key.pem'";
        String tls = ConsulVersion.installed().isAtLeast("1.12")
                ? "tls: {https: {verify_incoming: true, %s}}"
                : "verify_incoming_https: true, %s";
        server = ConsulServer.start(
                inFiles("{ports: {https: $HTTPS_PORT}, addresses: {http: '127.0.0.1 unix://@/http.sock'}, "
                        + tls.formatted(keys) + "}"));
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private static String inFiles(String text) {
        return text.replace("@", files.toString());
    }

    private static String pem(String file) throws IOException {
        return Props.quote("\uFEFF" + Files.readString(files.resolve(file)).replace("\n", "\r\n"));
    }

    private static void works(String settings, String... variables) {
        var environment = new HashMap<>(Map.of(
                "CONSUL_HTTP_ADDR",
                "https://127.0.0.1:" + server.httpsPort(),
                "CONSUL_HTTP_TOKEN",
                ConsulServer.ROOT_TOKEN,
                "PURLIN_RETRY_TIMEOUT",
                "200ms"));
        Stream.of(variables)
                .map(pair -> inFiles(pair).split("=", 2))
                .forEach(pair -> environment.put(pair[0], pair[1]));
        try (Plugin plugin = Plugin.start(new ConsulProvider(), inFiles(settings), environment)) {
            Managed policy = plugin.create("consul:index/aclPolicy:AclPolicy", "{rules: ''}");
            assertThat(server.api().status("acl/policy/" + policy.id())).isEqualTo(200);
        }
    }

    private static final String CLIENT = "certFile: '@/dc1-cli-consul-0.pem', keyFile: '@/dc1-cli-consul-0-key.pem'";

    @Test
    void mutualTlsWorksFromFilesTextAFolderAndVariables() throws IOException {
        works("{caFile: '@/consul-agent-ca.pem', " + CLIENT + "}");
        works("{caPath: '@', address: 'localhost:%d', scheme: 'https', %s}".formatted(server.httpsPort(), CLIENT));
        works("{caPem: %s, certPem: %s, keyPem: %s}"
                .formatted(pem("consul-agent-ca.pem"), pem("dc1-cli-consul-0.pem"), pem("dc1-cli-consul-0-key.pem")));
        works(
                "{}",
                "CONSUL_CACERT=@/consul-agent-ca.pem",
                "CONSUL_CLIENT_CERT=@/dc1-cli-consul-0.pem",
                "CONSUL_CLIENT_KEY=@/dc1-cli-consul-0-key.pem",
                "CONSUL_TLS_SERVER_NAME=server.dc1.consul");
    }

    @Test
    void theSystemsAuthoritiesAreTrustedUnlessTheSettingsNameOthers() {
        String trusted = "SSL_CERT_FILE=@/consul-agent-ca.pem";
        works("{" + CLIENT + "}", trusted);
        works("{" + CLIENT + "}", "SSL_CERT_FILE=@/other-agent-ca.pem", "SSL_CERT_DIR=@/none:@");

        assertThatThrownBy(() -> works("{" + CLIENT + "}", "SSL_CERT_FILE=@/other-agent-ca.pem", "SSL_CERT_DIR=@/none"))
                .hasMessageContaining("TLS with");
        assertThatThrownBy(() -> works("{caFile: '@/other-agent-ca.pem', " + CLIENT + "}", trusted))
                .hasMessageContaining("TLS with");
    }

    @Test
    void verificationCanBeTurnedOff() {
        works("{insecureHttps: true, " + CLIENT + "}", "CONSUL_TLS_SERVER_NAME=wrong.example.com");
        works("{" + CLIENT + "}", "CONSUL_HTTP_SSL_VERIFY=false");
    }

    @Test
    void aUnixSocketWorks() {
        works("{address: 'unix://@/http.sock'}");
    }

    @Test
    void eachMistakeGetsOneLineThatNamesTheSetting() {
        String trusting = "{caFile: '@/consul-agent-ca.pem', ";
        Map.<Runnable, String>of(
                        () -> works("{caFile: '@/other-agent-ca.pem', " + CLIENT + "}"),
                                "TLS with .* failed: .*caFile.*",
                        () -> works(trusting + CLIENT + "}", "CONSUL_TLS_SERVER_NAME=wrong.example.com"),
                                "TLS with .*wrong.example.com.*",
                        () -> works(trusting + "}"), ".*(certFile|wants a client certificate).*",
                        () -> works(trusting + "certFile: '@/dc1-cli-consul-0.pem'}"), ".*needs both certFile.*",
                        () -> works(trusting
                                        + "certFile: '@/dc1-cli-consul-0.pem', keyFile: '@/other-agent-ca-key.pem'}"),
                                "keyFile is not the key .*",
                        () -> works("{caFile: '@/missing.pem'}"), "cannot read .*caFile.*no such file",
                        () -> works("{caPem: 'text'}"), "caPem holds no certificate.*",
                        () -> works("{caPem: 'text', caFile: 'file'}"), "caPem cannot be combined with caFile.*",
                        () -> works("{address: '" + server.address() + "', insecureHttps: true}"),
                                "insecureHttps has no effect without TLS.*")
                .forEach((mistake, message) -> assertThatThrownBy(mistake::run).hasMessageMatching(message));
    }
}
