package dev.purlin.proxmox.realm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.proxmox.Cluster;
import dev.purlin.proxmox.ProxmoxFill;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class OpenidTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:realm/openid:Openid";
    private static final String SSO = "{realm: 'sso', issuerUrl: 'https://id.example.com', clientId: 'pve', ";
    private static final String SSO_PATH = "/access/domains/sso";

    @Override
    protected Scenario scenario(String name) {
        String path = "/access/domains/" + name;
        return new Scenario(TOKEN, """
                        {realm: '%s', issuerUrl: 'https://id.example.com', clientId: 'pve', clientKey: 'sesame12',
                         autocreate: true, scopes: 'email groups', queryUserinfo: false}""".formatted(name))
                .storedAs(
                        realm -> api.assertHolds(
                                path,
                                "{type: 'openid', 'client-key': 'sesame12', autocreate: 1, scopes: 'email groups', 'query-userinfo': 0}"))
                .updating("{clientKey: 'sesame13', prompt: 'login', groupsClaim: 'groups'}")
                .removing("clientKey", "autocreate", "scopes", "queryUserinfo")
                .replacing("{usernameClaim: 'email'}")
                .drifting(realm -> api.put(path, "{'query-userinfo': 1}"))
                .deletedBy(realm -> api.delete(path))
                .unreadable("clientKey");
    }

    @Test
    void sendsEveryProperty() {
        ProxmoxFill.of(cluster, TOKEN)
                .exclusive("clientKey", "clientKeyWo clientKeyWoVersion")
                .with("{queryUserinfo: false}")
                .freeText("clientId", "clientKey", "clientKeyWo")
                .named("{clientKeyWo: 'client-key'}")
                .unsent("it only has the key sent again", "clientKeyWoVersion")
                .verify();
    }

    @Test
    void unsetsWhatIsRemoved() {
        Managed realm = start().create(
                        TOKEN, SSO + "clientKey: 'sesame12', autocreate: true, scopes: 'email', queryUserinfo: false}");

        realm.up(SSO + "}");

        assertThat(api.get(SSO_PATH).fieldNames())
                .toIterable()
                .containsOnly("type", "issuer-url", "client-id", "digest");
        assertThat(realm.output("scopes").text()).isEqualTo("email profile");
        assertThat(realm.output("queryUserinfo").text()).isEqualTo("true");
    }

    @Test
    void aNewVersionSendsTheKeyAgain() {
        Managed realm = start().create(TOKEN, SSO + "clientKeyWo: 'sesame12', clientKeyWoVersion: 1}");
        api.put(SSO_PATH, "{'client-key': 'theirs'}");
        realm.refresh();
        assertThat(realm.preview(SSO + "clientKeyWo: 'sesame12', clientKeyWoVersion: 1}")
                        .changes())
                .isEmpty();

        realm.up(SSO + "clientKeyWo: 'sesame12', clientKeyWoVersion: 2}");

        api.assertHolds(SSO_PATH, "{'client-key': 'sesame12'}");
    }

    @Test
    void anImportLeavesTheKeyOnTheServer() {
        start().create(TOKEN, SSO + "clientKey: 'sesame12'}");

        assertThat(start().importing(TOKEN, "sso").state().outputs().plain().toString())
                .contains("id.example.com")
                .doesNotContain("sesame12");
    }

    @Test
    void sendsVersion8NothingThatItLacks() {
        try (var old = new Cluster(Simulator.startVersion8())) {
            old.plugin().create(TOKEN, SSO + "}").up(SSO + "autocreate: true}");

            old.api.assertHolds(SSO_PATH, "{autocreate: 1}");
        }
    }
}
