package dev.purlin.proxmox.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.ProxmoxProvider;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private static final String TOKEN = "apiToken: 'a@pve!t=secret'";

    @Test
    void settingsWinOverTheOldBlockWhichWinsOverVariables() {
        Proxmox proxmox = connect(
                "{username: 'new@pam', virtualEnvironment: {username: 'old@pam', endpoint: 'https://127.0.0.1:8006/api2/json', ssh: {node: {name: 'pve1', address: '192.0.2.1'}}}}",
                Map.of(
                        "PROXMOX_VE_ENDPOINT",
                        "https://127.0.0.2",
                        "PM_VE_PASSWORD",
                        "from afar",
                        "PROXMOX_VE_SSH_AGENT",
                        "1",
                        "SSH_AUTH_SOCK",
                        "/agent",
                        "PROXMOX_VE_TMPDIR",
                        "/scratch"));

        assertThat(proxmox.user()).isEqualTo("new@pam");
        assertThat(proxmox.origin()).hasToString("https://127.0.0.1:8006");
        assertThat(proxmox.tmpDir()).hasToString("/scratch");
        assertThat(Records.toValue(proxmox.ssh()))
                .isEqualTo(
                        Props.of(
                                "{username: 'new', password: 'from afar', agent: true, agentSocket: '/agent', nodes: [{name: 'pve1', address: '192.0.2.1', port: 22}]}"));
    }

    @Test
    void credentialsFromVariablesAreKeptOutOfMessages() {
        var redactor = new Redactor();
        var variables = Map.of(
                "PROXMOX_VE_ENDPOINT",
                "https://127.0.0.1",
                "PROXMOX_VE_API_TOKEN",
                "a@pve!t=first",
                "PROXMOX_VE_SSH_PASSWORD",
                "second");
        var proxmox =
                new Proxmox(Records.bind(ProxmoxSettings.class, Value.empty()), new Environment(variables), redactor);
        assertThat(redactor.clean(proxmox.user() + " first second")).isEqualTo("a@pve!t [secret] [secret]");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                TOKEN + "| endpoint is not set",
                "endpoint: 'http://127.0.0.1', " + TOKEN + "| must be an https:// URL",
                "endpoint: 'https://root:pw@127.0.0.1', " + TOKEN + "| without a login",
                "endpoint: 'https://127.0.0.1' | there are no credentials",
                "endpoint: 'https://127.0.0.1', apiToken: '0123-4567' | user@realm!name=secret",
                "endpoint: 'https://127.0.0.1', username: 'root', password: 'p' | must end in its realm",
                "endpoint: 'https://127.0.0.1', authTicket: 'PVE:root@pam:0000000A::c2ln' | needs the csrfPreventionToken",
                "randomVmIds: true, randomVmIdStart: 200000 | must not be above randomVmIdEnd"
            })
    void badSettingsAreNamed(String settings, String error) {
        assertThatThrownBy(() -> Plugin.start(new ProxmoxProvider(), "{" + settings + "}", Map.of())
                        .invoke("proxmoxve:index/getVersion:getVersion", "{}"))
                .hasMessageContaining(error);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"{} | [TLSv1.3]", "{minTls: '1.0'} | [TLSv1, TLSv1.1, TLSv1.2, TLSv1.3]"})
    void minTlsDecidesTheVersionsOffered(String settings, String offered) {
        assertThat(Trust.of(Records.bind(ProxmoxSettings.class, Props.of(settings)), new Environment(Map.of()))
                        .protocols())
                .hasToString(offered);
    }

    private static Proxmox connect(String settings, Map<String, String> variables) {
        return new Proxmox(
                Records.bind(ProxmoxSettings.class, Props.of(settings)), new Environment(variables), new Redactor());
    }
}
