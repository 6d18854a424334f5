package dev.purlin.proxmox.acme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.Cluster;
import dev.purlin.proxmox.ProxmoxFill;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.simulator.Simulator;
import dev.purlin.simulator.acme.Registrations;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** These register accounts, so they run on the simulator alone. */
class AcmeAccountTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:acme/account:Account";
    private static final String PATH = "/cluster/acme/account";
    private static final String LAB = account("lab");

    AcmeAccountTest() {
        super(new Cluster(Simulator.start())
                .with("PROXMOX_VE_API_TOKEN", "")
                .with("PROXMOX_VE_USERNAME", Simulator.ROOT)
                .with("PROXMOX_VE_PASSWORD", Simulator.PASSWORD));
    }

    @Override
    protected Scenario scenario(String name) {
        String own = PATH + "/" + name;
        return new Scenario(TOKEN, account(name))
                .storedAs(account -> {
                    api.assertHolds(
                            own, "{directory: 'https://ca.invalid/directory', tos: 'https://ca.invalid/terms'}");
                    assertThat(api.get(own).at("/account/contact"))
                            .isEqualTo(Props.json("['mailto:b@example.com', 'mailto:a@example.com']"));
                    assertThat(account.output("location").text())
                            .isEqualTo(api.get(own).path("location").asText());
                    assertThat(account.output("createdAt").text())
                            .isEqualTo(api.get(own).at("/account/createdAt").asText());
                })
                .updating("{contact: 'c@example.com'}")
                .replacing("{directory: 'https://other.invalid/directory'}")
                .drifting(account -> api.put(own, "{contact: 'c@example.com'}"))
                .deletedBy(account -> api.delete(own))
                .without(Scenario.Part.REMOVAL, "only the contact can change, and it is required")
                .without(Scenario.Part.EDIT_THAT_STAYS, "only the contact changes");
    }

    @Test
    void sendsEveryProperty() {
        ProxmoxFill.of(cluster, TOKEN)
                .with("{contact: 'a{n}@example.com', directory: 'https://ca{n}.invalid/directory'}")
                .named("{tos: 'tos_url'}")
                .verify();
    }

    @Test
    void aFailedRegistrationLeavesNothingInTheState() {
        cluster.faults().failTask("acmeregister", "Registration failed: terms not agreed");
        Managed account = start().resource(TOKEN);

        assertThatThrownBy(() -> account.up(LAB)).hasMessageContaining("terms not agreed");

        assertThat(account.exists()).isFalse();
    }

    @Test
    void aRegistrationWhoseReplyWasLostIsRecorded() {
        cluster.faults().slowTask("acmeregister", Duration.ofMillis(300));
        cluster.faults().on("POST", PATH).afterHandler().drop();

        assertThat(start().create(TOKEN, LAB).id()).isEqualTo("lab");
        assertThat(api.get(PATH)).hasSize(1);
    }

    @Test
    void anAuthorityThatStoresNoContactsCausesNoDrift() {
        Managed account = start().create(TOKEN, LAB);
        cluster.simulator().edit(Registrations.class, accounts -> accounts.forgetContacts("lab"));

        account.refresh();

        assertThat(account.preview(LAB).changes()).isEmpty();
    }

    @Test
    void aTokenIsToldToLogInAsRoot() {
        Plugin plugin = cluster.plugin("{apiToken: '" + Simulator.API_TOKEN + "'}");

        assertThatThrownBy(() -> plugin.create(TOKEN, LAB)).hasMessageContaining("root@pam logged in with a password");
    }

    @Test
    void lookupsFindTheDefaultAccountAndListAll() {
        Plugin plugin = start();
        plugin.create(TOKEN, LAB);
        Managed created = plugin.create(TOKEN, account("default"));

        Value found = plugin.invoke("proxmoxve:acme/getAccount:getAccount", "{}");

        assertThat(found.get("location")).isEqualTo(created.output("location"));
        assertThat(found.get("tos").text()).isEqualTo("https://ca.invalid/terms");
        assertThat(found.get("account"))
                .isEqualTo(Props.of("{contacts: ['mailto:b@example.com', 'mailto:a@example.com'], status: 'valid'}")
                        .with("createdAt", created.output("createdAt")));
        assertThat(plugin.invoke("proxmoxve:acme/getAccounts:getAccounts", "{}").get("accounts"))
                .isEqualTo(Props.of("['default', 'lab']"));
    }

    private static String account(String name) {
        return """
                {name: '%s', contact: 'b@example.com, a@example.com',
                 directory: 'https://ca.invalid/directory', tos: 'https://ca.invalid/terms'}""".formatted(name);
    }
}
