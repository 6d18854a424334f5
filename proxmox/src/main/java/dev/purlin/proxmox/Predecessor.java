package dev.purlin.proxmox;

import dev.purlin.kit.provider.Lineage;
import dev.purlin.kit.value.Json;
import java.util.Map;
import java.util.regex.Pattern;

/** The names of pulumi-proxmoxve, and of the Terraform provider that it is made from. */
final class Predecessor {
    /** What is written with Terraform's older plugin SDK, which has no single blocks. */
    private static final Pattern OLDER = Pattern.compile(
            "proxmox_virtual_environment_(cluster_firewall.*|firewall_.*|certificate|dns|file|hosts|time|(container|group|node|pool|role|user|vm)s?)");

    private Predecessor() {}

    static Lineage lineage() {
        return new Lineage(
                Json.parse("""
        {"csharp": {"namespaces": {"proxmoxve": "ProxmoxVE"}},
         "go": {"importBasePath": "github.com/muhlba91/pulumi-proxmoxve/sdk/v8/go/proxmoxve"},
         "java": {"basePackage": "io.muehlbachler.pulumi"},
         "nodejs": {"packageName": "@muhlba91/pulumi-proxmoxve"},
         "python": {"packageName": "pulumi_proxmoxve"}}
        """),
                Map.of(
                        "Certificate",
                        "certificatePem",
                        "Plugin",
                        "pluginName",
                        "Server",
                        "serverAddress",
                        "Vlan",
                        "vlanId"),
                ".*Backups.keepAll|JobFleecing.enabled|PoolLegacyMember.*|Vm(2Legacy)?Cdrom.fileId|VmLegacyInitialization.(type|.*DataFileId)",
                "proxmox",
                Predecessor::inTerraform,
                Map.of("resourceId", "id"),
                token -> OLDER.matcher(inTerraform(token)).matches());
    }

    private static String inTerraform(String token) {
        String module = token.substring(token.indexOf(':') + 1, token.lastIndexOf('/') + 1)
                .replace("index/", "")
                .replace('/', '_');
        return (token.endsWith("Legacy") ? "proxmox_virtual_environment_" : "proxmox_")
                + module
                + Lineage.words(token.replaceFirst("Legacy$", ""));
    }
}
