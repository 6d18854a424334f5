package dev.purlin.proxmox.realm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.ProxmoxFill;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.simulator.realm.Realms;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Scenario;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class LdapTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:realm/ldap:Ldap";
    private static final String CORP =
            "{realm: 'corp', server1: 'ldap.example.com', baseDn: 'dc=example', bindDn: 'cn=pve', ";

    @Override
    protected Scenario scenario(String name) {
        String path = "/access/domains/" + name;
        return new Scenario(TOKEN, """
                        {realm: '%s', server1: 'ldap.example.com', baseDn: 'dc=example,dc=com', bindDn: 'cn=pve',
                         bindPassword: 'hunter22', mode: 'ldaps', port: 1636, caseSensitive: false,
                         syncDefaultsOptions: 'scope=both,purge=yes,full=1'}""".formatted(name))
                .storedAs(realm -> {
                    api.assertHolds(path, """
                            {type: 'ldap', base_dn: 'dc=example,dc=com', user_attr: 'uid', port: 1636, 'case-sensitive': 0,
                             'sync-defaults-options': 'remove-vanished=entry;properties;acl,scope=both'}""");
                    if (!cluster.isHost()) {
                        assertThat(password(name)).contains("hunter22");
                    }
                })
                .updating("{server2: '192.0.2.9', verify: true, filter: '(memberOf=cn=ops,dc=example)'}")
                .removing("bindDn", "bindPassword", "mode", "port", "caseSensitive", "syncDefaultsOptions")
                .replacing("{realm: '%sb'}".formatted(name))
                .drifting(realm -> api.put(path, "{delete: 'case-sensitive'}"))
                .deletedBy(realm -> api.delete(path))
                .unreadable("bindPassword");
    }

    @Test
    void sendsEveryProperty() {
        ProxmoxFill.of(cluster, TOKEN)
                .with("{syncAttributes: 'email=mail', syncDefaultsOptions: 'scope=users'}")
                .exclusive("mode", "secure")
                .freeText("bindDn", "baseDn", "filter", "groupDn", "groupFilter")
                .named("""
                        {sslVersion: 'sslversion', caPath: 'capath', certPath: 'cert', certKeyPath: 'certkey',
                         bindDn: 'bind_dn', bindPassword: 'password', baseDn: 'base_dn', userAttr: 'user_attr',
                         userClasses: 'user_classes', groupDn: 'group_dn', groupFilter: 'group_filter',
                         groupClasses: 'group_classes', groupNameAttr: 'group_name_attr', syncAttributes: 'sync_attributes'}""")
                .verify();
    }

    @Test
    void sendsThePasswordOnlyWhenItChanges() {
        Managed realm = start().create(TOKEN, CORP + "bindPassword: 'first-one'}");
        assertThat(realm.output("bindPassword")).isInstanceOf(Value.Hidden.class);

        realm.up(CORP + "bindPassword: 'first-one', comment: 'Corp'}");
        assertThat(cluster.lastWrite().parameters().fieldNames()).toIterable().containsOnly("comment", "digest");
        realm.up(CORP + "bindPassword: 'second-one'}");
        assertThat(password("corp")).contains("second-one");
        realm.up(CORP + "}");
        assertThat(password("corp")).isEmpty();
    }

    @Test
    void listsAndImportsOnlyItsOwnType() {
        start().create(TOKEN, CORP + "}");

        assertThat(start().list(TOKEN)).containsExactly("corp");
        assertThatThrownBy(() -> start().importing(TOKEN, "pam")).hasMessageContaining("realm pam is of type pam");
    }

    @Test
    void refusesSettingsThatCannotWork() {
        assertThat(start().resource(TOKEN)
                        .problems(CORP + "certPath: '/etc/pve/ldap.pem', mode: 'ldap', secure: true}"))
                .satisfiesExactly(
                        problem -> assertThat(problem).contains("cannot be combined with mode"),
                        problem -> assertThat(problem).contains("no effect without certKeyPath"));
        assertThat(start().resource(TOKEN).problems(CORP + "filter: 'a\\nb'}"))
                .singleElement(STRING)
                .contains("must be a single line");
    }

    private Optional<String> password(String realm) {
        return cluster.simulator().inspect(Realms.class, realms -> realms.password(realm));
    }
}
