package dev.purlin.proxmox.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.proxmox.Cluster;
import dev.purlin.proxmox.Outsider;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AccessReviewTest {
    private static final String ACL = "proxmoxve:index/acl:Acl";

    @RegisterExtension
    final Cluster cluster = new Cluster(Simulator.start());

    private final Outsider api = cluster.api;

    @BeforeEach
    void people() {
        api.post("/access/groups", "{groupid: 'ops'}");
        api.post("/access/groups", "{groupid: 'devs'}");
        api.post("/access/users", "{userid: 'ann@pve', groups: 'ops'}");
        api.post("/access/users", "{userid: 'bob@pve', groups: 'ops,devs'}");
        api.post("/access/users/ann@pve/token/ci", "{privsep: 1}");
        api.post("/access/users/bob@pve/token/all", "{privsep: 0}");
        api.post("/access/roles", "{roleid: 'Watch', privs: 'VM.Audit'}");
        api.post("/access/roles", "{roleid: 'Drive', privs: 'VM.Audit,VM.PowerMgmt'}");
    }

    private List<String> review(Managed resource, String inputs) {
        Plugin plugin = cluster.plugin();
        resource.in(plugin).preview(inputs);
        return plugin.said();
    }

    private void grant(String path, String role, Holder holder, boolean propagate) {
        api.call(
                "PUT",
                "/access/acl",
                Map.of(
                        "path",
                        path,
                        "roles",
                        role,
                        holder.type() + "s",
                        holder.name(),
                        "propagate",
                        propagate ? "1" : "0"));
    }

    @Test
    void aGrantToAGroupReachesItsMembersAndTheirTokensAsFarAsThoseMayGo() {
        grant("/vms", "Watch", Holder.named("ann@pve!ci"), true);

        assertThat(review(cluster.plugin().resource(ACL), "{path: '/vms', groupId: 'ops', roleId: 'Drive'}"))
                .containsExactly(
                        "token `ann@pve!ci` (through group `ops`) gains VM.Audit on `/vms` and below",
                        "token `bob@pve!all` (through group `ops`) gains VM.Audit, VM.PowerMgmt on `/vms` and below",
                        "user `ann@pve` (through group `ops`) gains VM.Audit, VM.PowerMgmt on `/vms` and below",
                        "user `bob@pve` (through group `ops`) gains VM.Audit, VM.PowerMgmt on `/vms` and below");
    }

    @Test
    void whoKeepsAPrivilegeAnotherWayIsNotListed() {
        Managed role = cluster.plugin()
                .create(
                        "proxmoxve:index/roleLegacy:RoleLegacy",
                        "{roleId: 'Own', privileges: ['VM.Audit', 'VM.PowerMgmt']}");
        grant("/vms", "Own", Holder.named("ops"), false);
        grant("/vms", "Drive", Holder.named("devs"), false);

        assertThat(review(role, "{roleId: 'Own', privileges: ['VM.Audit']}"))
                .containsExactly("user `ann@pve` (through group `ops`) loses VM.PowerMgmt on `/vms`");
    }

    @Test
    void aNarrowerGrantTakesAwayWhatCameFromAbove() {
        grant("/", "Drive", Holder.named("ann@pve"), true);

        assertThat(review(
                        cluster.plugin().resource(ACL),
                        "{path: '/vms/100', userId: 'ann@pve', roleId: 'Watch', propagate: false}"))
                .containsExactly("user `ann@pve` loses VM.PowerMgmt on `/vms/100`");
    }

    @Test
    void gainingAdministratorIsCalledOutHoweverItComes() {
        grant("/", "Administrator", Holder.named("devs"), true);
        Managed user = cluster.plugin().create("proxmoxve:index/userLegacy:UserLegacy", "{userId: 'eve@pve'}");
        Plugin plugin = cluster.plugin();
        user.in(plugin).preview("{userId: 'eve@pve', groups: ['devs']}");
        plugin.resource("proxmoxve:user/token:Token")
                .preview("{userId: 'root@pam', tokenName: 'all', privilegesSeparation: false}");

        assertThat(plugin.warnings())
                .containsExactly(
                        "user `eve@pve` (through group `devs`) gains Administrator on `/` and below; that includes deciding who has access",
                        "token `root@pam!all` gains Administrator on `/` and below; that includes deciding who has access");
    }

    @Test
    void aCallerWhoMayNotSeeAllGrantsIsToldSoOnce() {
        Plugin plugin = cluster.pluginAllowed("Permissions.Modify");
        plugin.resource(ACL, "one").preview("{path: '/vms', groupId: 'ops', roleId: 'Drive'}");
        plugin.resource(ACL, "two").preview("{path: '/vms', groupId: 'devs', roleId: 'Drive'}");

        assertThat(plugin.said()).singleElement().asString().contains("cannot say who gains");
    }

    @Test
    void privilegesAreWorkedOutAsTheServerDoes() {
        api.post("/pools", "{poolid: 'lab'}");
        api.post("/nodes/pve1/qemu", "{vmid: 100, pool: 'lab'}");
        List<String> paths = List.of("/", "/vms", "/vms/100", "/vms/101", "/pool", "/pool/lab");
        List<Holder> holders = Stream.of("ann@pve", "bob@pve", "ann@pve!ci", "bob@pve!all", "ops", "devs")
                .map(Holder::named)
                .toList();
        List<String> roles = List.of("Watch", "Drive", "PVEPoolUser", "PVEVMUser", "NoAccess");
        var random = new Random(15);
        var outcomes = new HashSet<Set<String>>();
        for (int round = 0; round < 60; round++) {
            if (round % 10 == 0) {
                Holder.everyGrant(cluster.client())
                        .forEach(entry -> entry.getKey().revoke(cluster.client(), entry.getValue()));
            }
            grant(
                    paths.get(random.nextInt(paths.size())),
                    roles.get(random.nextInt(roles.size())),
                    holders.get(random.nextInt(holders.size())),
                    random.nextBoolean());
            Permissions permissions = Permissions.read(cluster.client());
            for (Holder holder : holders.subList(0, 4)) {
                for (String path : paths) {
                    var answer = Set.copyOf(Loose.list(
                            api.call("GET", "/access/permissions", Map.of("userid", holder.name(), "path", path))
                                    .path(path)));
                    assertThat(permissions.privileges(holder, path))
                            .as("%s on %s under %s", holder, path, permissions.grants())
                            .isEqualTo(answer);
                    outcomes.add(answer);
                }
            }
        }
        assertThat(outcomes).hasSizeGreaterThan(4);
    }
}
