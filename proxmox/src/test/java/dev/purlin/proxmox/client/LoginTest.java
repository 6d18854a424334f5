package dev.purlin.proxmox.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.http.Request;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.text.Urls;
import dev.purlin.proxmox.Cluster;
import dev.purlin.simulator.Exchange;
import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoginTest {
    private static final String GROUP = "proxmoxve:index/groupLegacy:GroupLegacy";

    @RegisterExtension
    final Cluster cluster = new Cluster(Simulator.start());

    @Test
    void allThreadsShareOneLoginThatIsMadeOnFirstUse() {
        Plugin plugin = cluster.pluginAsRoot();
        assertThat(cluster.simulator().exchanges()).isEmpty();

        List<CompletableFuture<Managed>> creates = IntStream.range(0, 6)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> plugin.create(GROUP, "{groupId: 'g" + i + "'}"), work -> new Thread(work).start()))
                .toList();

        assertThat(creates).allMatch(create -> create.join().exists());
        assertThat(logins()).hasSize(1);
    }

    @Test
    void anExpiredTicketLeadsToANewLogin() {
        Managed group = cluster.pluginAsRoot().create(GROUP, "{groupId: 'ops'}");
        cluster.faults().advanceClock(Duration.ofHours(3));
        assertThat(group.refresh()).isTrue();
        assertThat(logins()).hasSize(2);
    }

    @Test
    void aTicketIsRenewedBeforeItExpiresWithoutASecondFactor() {
        String code = cluster.simulator().enrolTotp(Simulator.ROOT).get();
        var now = new AtomicReference<>(Instant.now());
        Proxmox proxmox =
                withPassword(Simulator.PASSWORD).with("PROXMOX_VE_OTP", code).client();
        Function<Params, JsonNode> tickets = params -> proxmox.transport
                .send(
                        Transport.request(
                                "POST",
                                "access/ticket",
                                params,
                                Optional.empty(),
                                proxmox.requests().patience()),
                        List.of())
                .path("data");
        var login = new Login(proxmox.settings(), tickets, new Redactor(), now::get);
        Request version = Transport.request(
                "GET",
                "version",
                Params.none(),
                Optional.empty(),
                proxmox.requests().patience());

        for (int i = 0; i < 3; i++) {
            assertThat(proxmox.transport
                            .send(version, login.headers())
                            .path("data")
                            .has("release"))
                    .isTrue();
            now.updateAndGet(time -> time.plus(Duration.ofMinutes(90)));
            cluster.faults().advanceClock(Duration.ofMinutes(90));
        }
        assertThat(logins())
                .extracting(sent -> sent.parameter("password").substring(0, 4))
                .containsExactly(Simulator.PASSWORD.substring(0, 4), "totp", "PVE:", "PVE:");
    }

    @Test
    void aSecondFactorWithoutACodeIsExplained() {
        cluster.simulator().enrolTotp(Simulator.ROOT);
        assertThatThrownBy(withPassword(Simulator.PASSWORD).client().at("version")::get)
                .hasMessageContaining("root@pam has a second factor");
    }

    @Test
    void aWrongPasswordIsTriedOnce() {
        Endpoint version = withPassword("not the one").client().at("version");
        for (int i = 0; i < 3; i++) {
            assertThatThrownBy(version::get)
                    .hasMessageContaining("credentials are wrong")
                    .hasMessageNotContaining("not the one");
        }
        assertThat(logins()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aReadyTicketWritesWithoutALogin(boolean fromCookie) {
        JsonNode issued = cluster.api.call(
                "POST", "/access/ticket", Map.of("username", Simulator.ROOT, "password", Simulator.PASSWORD));
        String ticket = issued.path("ticket").asText();
        cluster.with("PROXMOX_VE_API_TOKEN", "")
                .plugin("{authTicket: '%s', csrfPreventionToken: %s}"
                        .formatted(fromCookie ? Urls.encode(ticket) : ticket, issued.path("CSRFPreventionToken")))
                .create(GROUP, "{groupId: 'ops'}");
        assertThat(cluster.lastWrite().status()).isEqualTo(200);
        assertThat(logins()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {apiToken: 'root@pam!t=hush7e57'}                             | NONE
            {authTicket: 'PVE:a@pam:7E577E57::a', csrfPreventionToken: 'hush7e57'} | NONE
            {password: 'hush7e57'}                                        | NONE
            {password: 'other', otp: 'hush7e57'}                          | NONE
            {password: 'other', ssh: {password: 'hush7e57'}}              | NONE
            {password: 'other', ssh: {privateKey: 'hush7e57'}}            | NONE
            {password: 'other', ssh: {socks5Password: 'hush7e57'}}        | NONE
            {}                                                            | PROXMOX_VE_PASSWORD
            {authTicket: 'PVE:a@pam:7E577E57::a'}                         | PROXMOX_VE_CSRF_PREVENTION_TOKEN
            {password: 'other'}                                           | PROXMOX_VE_OTP
            {password: 'other'}                                           | PROXMOX_VE_SSH_PASSWORD
            {password: 'other'}                                           | PROXMOX_VE_SSH_PRIVATE_KEY
            {password: 'other'}                                           | PROXMOX_VE_SSH_SOCKS5_PASSWORD
            """)
    void noCredentialShowsInAnErrorThatQuotesIt(String settings, String variable) {
        cluster.faults().on(".*", ".*").always().reply(400, "cannot take hush7e57 or PVE:a@pam:7E577E57::a");
        Plugin plugin = cluster.with("PROXMOX_VE_API_TOKEN", "")
                .with("PROXMOX_VE_USERNAME", Simulator.ROOT)
                .with(variable, "hush7e57")
                .plugin(settings);

        assertThatThrownBy(() -> plugin.create(GROUP, "{groupId: 'ops'}"))
                .hasMessageContaining(settings.contains("authTicket") ? "take [secret] or [secret]" : "take [secret]");
    }

    @Test
    void aRevokedTokenDoesNotMakeAnythingLookGone() {
        Managed group = cluster.plugin().create(GROUP, "{groupId: 'ops'}");
        assertThatThrownBy(group.in(cluster.plugin("{apiToken: 'root@pam!gone=0000'}"))::refresh)
                .hasMessageContainingAll("401", "check apiToken");
    }

    @Test
    void aMissingFileOfAuthoritiesIsNamedAtTheFirstConnection() {
        Plugin plugin = cluster.with("SSL_CERT_FILE", "/nonexistent.pem").plugin();

        assertThatThrownBy(() -> plugin.create(GROUP, "{groupId: 'ops'}"))
                .hasMessage("cannot read /nonexistent.pem, which SSL_CERT_FILE names: there is no such file");
    }

    @Test
    void aServerIsTrustedByAFileAFolderOrInsecure() {
        assertThat(cluster.with("SSL_CERT_FILE", "")
                        .client()
                        .at("version")
                        .get()
                        .has("release"))
                .isTrue();
        assertThatThrownBy(cluster.with("SSL_CERT_DIR", "").client().at("version")::get)
                .hasMessageContainingAll("SSL_CERT_FILE", "insecure");
        assertThat(cluster.with("PROXMOX_VE_INSECURE", "true")
                        .client()
                        .at("version")
                        .get()
                        .has("release"))
                .isTrue();
    }

    private Cluster withPassword(String password) {
        return cluster.with("PROXMOX_VE_API_TOKEN", "")
                .with("PROXMOX_VE_USERNAME", Simulator.ROOT)
                .with("PROXMOX_VE_PASSWORD", password);
    }

    private List<Exchange> logins() {
        return cluster.requests("POST", "/access/ticket");
    }
}
