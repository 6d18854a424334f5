package dev.purlin.proxmox.acme;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Proxmox;
import java.util.Map;

@Doc("Reads an ACME challenge plugin.")
record GetPlugin(@Doc("The plugin's name.") String plugin) {
    record Result(
            @Doc("The plugin's name.") String id, @Inline Found found) {}

    record Found(
            @Doc("The plugin's name.") String plugin,
            @Doc("`dns` or `standalone`.") String type,
            @Doc("The DNS provider.") String api,

            @Doc("The provider's settings and credentials.") @Secret @Param(via = PluginData.class)
            Map<String, String> data,

            @Doc("How long to wait for DNS records to spread, in seconds.") @Param(absent = "30")
            int validationDelay,

            @Doc("The digest of all plugins' settings.") String digest) {}

    static Result find(Proxmox proxmox, GetPlugin query) {
        return DnsPlugins.ANY_TYPE.get(proxmox, query, Result.class);
    }
}
