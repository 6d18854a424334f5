package dev.purlin.proxmox.access;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.proxmox.Cluster;
import dev.purlin.proxmox.ProxmoxFill;
import dev.purlin.simulator.Exchange;
import dev.purlin.testkit.Fill;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FillTest {

    @RegisterExtension
    final Cluster cluster = Cluster.start();

    @Test
    void acl() {
        cluster.api.post("/access/groups", "{groupid: 'ops'}");
        cluster.api.post("/access/users", "{userid: 'ada@pve'}");
        cluster.api.post("/access/users/ada@pve/token/ci", "{}");
        ProxmoxFill.of(cluster, "proxmoxve:index/acl:Acl")
                .with(
                        "{path: '/vms/10{n}', roleId: 'PVEAuditor', userId: 'ada@pve', groupId: 'ops', tokenId: 'ada@pve!ci'}")
                .exclusive("userId", "groupId", "tokenId")
                .named("{roleId: 'roles', userId: 'users', groupId: 'groups', tokenId: 'tokens'}")
                .verify();
    }

    @Test
    void group() {
        holder("proxmoxve:index/groupLegacy:GroupLegacy", "/access/groups")
                .named("{groupId: 'groupid'}")
                .verify();
    }

    @Test
    void user() {
        cluster.api.post("/access/groups", "{groupid: 'ops'}");
        cluster.api.post("/access/groups", "{groupid: 'dev'}");
        holder("proxmoxve:index/userLegacy:UserLegacy", "/access/users")
                .with(
                        "{userId: 'user{n}@pve', password: 'a secret {n}', email: 'user{n}@example.com', groups: ['ops', 'dev'], keys: 'abc{n}'}")
                .named(
                        "{userId: 'userid', firstName: 'firstname', lastName: 'lastname', enabled: 'enable', expirationDate: 'expire'}")
                .sentAs("expirationDate", FillTest::seconds)
                .verify();
    }

    @Test
    void token() {
        cluster.api.post("/access/users", "{userid: 'ada@pve'}");
        ProxmoxFill.of(cluster, "proxmoxve:user/token:Token")
                .with("{userId: 'ada@pve'}")
                .unsent("they are in the path", "userId", "tokenName")
                .named("{expirationDate: 'expire', privilegesSeparation: 'privsep'}")
                .sentAs("expirationDate", FillTest::seconds)
                .verify();
    }

    @Test
    void role() {
        ProxmoxFill.of(cluster, "proxmoxve:index/roleLegacy:RoleLegacy")
                .with("{privileges: ['VM.Audit', 'Sys.Audit']}")
                .named("{roleId: 'roleid', privileges: 'privs'}")
                .verify();
    }

    @Test
    void pool() {
        ProxmoxFill.of(cluster, "proxmoxve:index/poolLegacy:PoolLegacy")
                .named("{poolId: 'poolid'}")
                .verify();
    }

    @Test
    void membership() {
        cluster.api.post("/pools", "{poolid: 'lab'}");
        Stores.add(cluster.api, "kept");
        int guest = cluster.guestId();
        cluster.api.post("/nodes/" + cluster.node() + "/qemu", "{vmid: %d}".formatted(guest));
        ProxmoxFill.of(cluster, "proxmoxve:pool/membership:Membership")
                .with("{poolId: 'lab', vmId: %d, storageId: 'kept'}".formatted(guest))
                .exclusive("vmId", "storageId")
                .named("{poolId: 'poolid', vmId: 'vms', storageId: 'storage'}")
                .verify();
    }

    /** A user or group, whose one grant is the write after its own. */
    private Fill holder(String token, String path) {
        return ProxmoxFill.of(cluster, token)
                .with("{'acls.path': '/vms/10{n}', 'acls.roleId': 'PVEAuditor'}")
                .named("{'acls.roleId': 'roles'}")
                .single("acls")
                .unreadable("acls")
                .onWire(resource -> {
                    List<Exchange> creates = cluster.requests("POST", path);
                    ObjectNode sent =
                            creates.get(creates.size() - 1).parameters().deepCopy();
                    return sent.set("acls", cluster.lastWrite().parameters());
                });
    }

    private static String seconds(String instant) {
        return Long.toString(Instant.parse(instant).getEpochSecond());
    }
}
