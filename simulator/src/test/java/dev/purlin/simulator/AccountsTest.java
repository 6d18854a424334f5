package dev.purlin.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.simulator.guest.Guests;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccountsTest extends WireSuite {
    private static final String ANN = "/access/users/ann@pve";

    @BeforeEach
    void createAnn() {
        root.send("POST", "/access/groups", "groupid=ops&comment=+On+call+").data();
        root.send("POST", "/access/users", "userid=ann@pve&password=long-enough&groups=ops&comment=first")
                .data();
    }

    @Test
    void aDeletedStorageTakesItsAccessAndItsPlaceInPoolsWithIt() {
        Map<String, String> storage = Map.of("storage", "files", "type", "dir", "path", "/srv/files");
        simulator.call("POST", "/storage", storage);
        simulator.call("POST", "/pools", Map.of("poolid", "shelf"));
        simulator.call("PUT", "/pools/shelf", Map.of("storage", "files"));
        simulator.call("POST", "/access/groups", Map.of("groupid", "readers"));
        simulator.call(
                "PUT", "/access/acl", Map.of("path", "/storage/files", "roles", "PVEAuditor", "groups", "readers"));

        simulator.call("DELETE", "/storage/files", Map.of());
        simulator.call("POST", "/storage", storage);

        assertThat(simulator.get("/access/acl").findValuesAsText("path")).doesNotContain("/storage/files");
        assertThat(simulator.get("/pools/shelf").get("members")).isEmpty();
    }

    @Test
    void anUpdateMergesAndAnEmptyTextUnsets() {
        root.send("PUT", ANN, "email=ann@example.com&comment=").data();
        assertThat(root.get(ANN).data())
                .hasToString(
                        "{\"enable\":1,\"expire\":0,\"email\":\"ann@example.com\",\"groups\":[\"ops\"],\"tokens\":null}");
        assertThat(root.get("/access/groups/ops").data())
                .hasToString("{\"comment\":\"On call\",\"members\":[\"ann@pve\"]}");
        root.send("PUT", ANN, "groups=").data();
        assertThat(root.get("/access/groups").data().at("/0/users").asText()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            GET /access/users/bob@pve | "" | 500 no such user ('bob@pve')
            POST /access/users | userid=ann@pve | 500 create user failed: user 'ann@pve' already exists
            POST /access/users | userid=bob@pve&groups=none | 500 create user failed: no such group 'none'
            POST /access/users | userid=bob@pve&enable=true | 400 Parameter verification failed.
            GET /access/users/ann@pve/token/ci | "" | 500 no such token 'ci' for user 'ann@pve'
            DELETE /access/groups/none | "" | 500 delete group failed: group 'none' does not exist
            PUT /access/roles/PVEAdmin | privs= | 500 auto-generated role 'PVEAdmin' cannot be modified
            POST /access/roles | roleid=pveOwn | 400 Parameter verification failed.
            POST /access/roles | roleid=Own&privs=VM.Monitor | 400 Parameter verification failed.
            PUT /access/acl | path=/elsewhere&roles=NoAccess&groups=ops | 400 Parameter verification failed.
            PUT /access/acl | path=/&roles=None&groups=ops | 500 ACL update failed: role 'None' does not exist
            POST /pools | poolid=a/b | 500 create pool failed: parent 'a' of pool 'a/b' does not exist
            GET /pools?poolid=none | "" | 500 pool 'none' does not exist
            """)
    void refuses(String operation, String body, String status) {
        String[] parts = operation.split(" ", 2);
        assertThat(root.send(parts[0], parts[1], body).status()).isEqualTo(status);
    }

    @Test
    void theDeepestEntryWinsAndAUsersOwnBeatsAGroups() {
        grant("path=/&roles=PVEAuditor&groups=ops");
        grant("path=/nodes/pve2&roles=Administrator&groups=ops");
        grant("path=/nodes/pve2&roles=NoAccess&users=ann@pve");
        Wire ann = token("privsep=0");
        ann.get("/nodes/pve1/dns").data();
        assertThat(ann.get("/nodes/pve2/dns").status())
                .isEqualTo("403 Permission check failed (/nodes/pve2, Sys.Audit)");
        assertThat(ann.send("POST", HOSTS, "unknown=1").status())
                .isEqualTo("403 Permission check failed (/nodes/pve1, Sys.Modify)");
    }

    @Test
    void aSeparatedTokenNeedsBothItsOwnAndItsUsersPrivileges() {
        Wire ann = token("");
        grant("path=/&roles=PVEAuditor&users=ann@pve");
        assertThat(ann.get(HOSTS).status()).startsWith("403");
        grant("path=/&roles=Administrator&tokens=ann@pve!ci");
        ann.get(HOSTS).data();
        assertThat(ann.send("POST", HOSTS, "data=").status()).startsWith("403");
    }

    @Test
    void anEntryThatDoesNotPropagateStaysOnItsPath() {
        root.send("POST", "/access/roles", "roleid=Reader&privs=Sys.Audit").data();
        grant("path=/&roles=Reader&users=ann@pve&propagate=0");
        assertThat(token("privsep=0").get("/access/permissions").data()).hasToString("{\"/\":{\"Sys.Audit\":0}}");
        assertThat(root.get("/access/roles/Reader").data()).hasToString("{\"Sys.Audit\":1}");
        assertThat(root.get("/access/roles").data().findValuesAsText("roleid")).contains("Reader", "PVEVMUser");
    }

    @Test
    void aDeletedUserTakesTokensAndEntriesAlong() {
        Wire ann = token("");
        grant("path=/&roles=PVEAuditor&users=ann@pve,root@pam&tokens=ann@pve!ci&groups=ops");
        assertThat(root.get("/access/users?full=1")
                        .data()
                        .at("/0/tokens/0/tokenid")
                        .asText())
                .isEqualTo("ci");
        root.send("DELETE", ANN, "").data();
        assertThat(root.get("/access/acl").data().findValuesAsText("ugid")).containsExactly("ops");
        assertThat(ann.get("/version").status()).startsWith("401");
    }

    @Test
    void anExpiredTokenOrADisabledUserIsRejected() {
        Wire ann = token("expire=1");
        assertThat(ann.get("/version").status()).startsWith("401");
        root.send("PUT", ANN + "/token/ci", "expire=0").data();
        ann.get("/version").data();
        root.send("PUT", ANN, "enable=0").data();
        assertThat(ann.get("/version").status()).startsWith("401");
    }

    @Test
    void aTokenCannotChangePasswords() {
        assertThat(root.send("PUT", "/access/password", "userid=ann@pve&password=another-one")
                        .status())
                .startsWith("403")
                .contains("not available with API token");
        simulator.call("PUT", "/access/password", Map.of("userid", "ann@pve", "password", "another-one"));
        anonymous
                .send("POST", "/access/ticket", "username=ann&realm=pve&password=another-one")
                .data();
    }

    @Test
    void aPoolHoldsMembersAndPassesPrivilegesOn() {
        simulator.edit(Guests.class, guests -> guests.create("pve2", "qemu", 100));
        List.of("lab", "other")
                .forEach(pool -> root.send("POST", "/pools", "poolid=" + pool).data());
        root.send("PUT", "/pools", "poolid=lab&vms=100&storage=local").data();
        grant("path=/pool/lab&roles=PVEVMUser&groups=ops");

        assertThat(root.get("/pools/lab").data().findValuesAsText("id"))
                .containsExactly("qemu/100", "storage/pve1/local");
        assertThat(token("privsep=0").get("/cluster/resources?type=vm").data().findValuesAsText("pool"))
                .containsExactly("lab");
        assertThat(root.get("/cluster/nextid").data().asText()).isEqualTo("101");
        assertThat(root.send("PUT", "/pools/other", "vms=100").status()).endsWith("'allow-move' is not set");
        assertThat(root.send("DELETE", "/pools/lab", "").status()).endsWith("is not empty (contains VM 100)");

        root.send("PUT", "/pools/lab", "vms=100&storage=local&delete=1").data();
        root.send("DELETE", "/pools?poolid=lab", "").data();
        assertThat(root.get("/pools").data().findValuesAsText("poolid")).containsExactly("other");
    }

    private void grant(String entry) {
        root.send("PUT", "/access/acl", entry).data();
    }

    private Wire token(String settings) {
        return Wire.withToken(
                simulator,
                "ann@pve!ci="
                        + root.send("POST", ANN + "/token/ci", settings)
                                .data()
                                .get("value")
                                .asText());
    }
}
