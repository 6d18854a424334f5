package dev.purlin.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.cli.Checkup.Right;
import dev.purlin.kit.ProviderException;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

record ProxmoxCheckup(Proxmox proxmox, List<Finding> findings) {
    private static final List<Right> RIGHTS = List.of(
            new Right("Sys.Audit on /", "reading nodes and the cluster"),
            new Right("Sys.Modify on /", "hosts, DNS, networks, the firewall and cluster settings"),
            new Right("Sys.Console on /", "HA"),
            new Right("VM.Allocate on /vms", "creating guests"),
            new Right("VM.Audit on /vms", "reading guests"),
            new Right("VM.Clone on /vms", "clones"),
            new Right("VM.Config.Disk on /vms", "disks"),
            new Right("VM.Config.Options on /vms", "guest settings"),
            new Right("VM.PowerMgmt on /vms", "starting guests"),
            new Right("Datastore.Allocate on /storage", "storage"),
            new Right("Datastore.AllocateSpace on /storage", "disks"),
            new Right("Datastore.AllocateTemplate on /storage", "images"),
            new Right("SDN.Allocate on /sdn", "SDN"),
            new Right("SDN.Use on /sdn", "putting guests on bridges"),
            new Right("Mapping.Modify on /mapping", "hardware mappings"),
            new Right("Pool.Allocate on /pool", "pools"),
            new Right("User.Modify on /access", "users"),
            new Right("Realm.Allocate on /access", "realms"),
            new Right("Permissions.Modify on /", "ACLs"));

    void run() {
        String subject = "server";
        try {
            String version = proxmox.at("version").get().path("version").asText();
            findings.add(Finding.ok(subject, proxmox.origin() + " answers"));
            findings.add(
                    proxmox.settings().insecure().orElse(false)
                            ? Finding.warn(
                                    "tls",
                                    "any certificate is accepted; name a copy of /etc/pve/pve-root-ca.pem in SSL_CERT_FILE and drop insecure")
                            : Finding.ok("tls", "the certificate is trusted"));
            findings.add(Finding.ok("credentials", "logged in as " + proxmox.user()));
            findings.add(Finding.ok("version", "Proxmox VE " + version));
            subject = "rights";
            var granted = new HashMap<String, JsonNode>();
            findings.add(Checkup.rights(
                    RIGHTS.stream()
                            .filter(right -> !has(right.name().split(" on ", 2), granted))
                            .toList(),
                    "grant a role that has what the stack needs, to the token too if it has separate privileges"));
        } catch (ProviderException e) {
            boolean refused =
                    e instanceof ProxmoxException failure && failure.is(ProxmoxException.Kind.UNAUTHENTICATED);
            findings.add(Finding.fail(refused ? "credentials" : subject, String.valueOf(e.getMessage())));
        }
    }

    private boolean has(String[] privilegeAndPath, Map<String, JsonNode> granted) {
        return granted.computeIfAbsent(
                        privilegeAndPath[1],
                        path -> proxmox.at("access/permissions")
                                .with("path", path)
                                .get()
                                .path(path))
                .has(privilegeAndPath[0]);
    }
}
