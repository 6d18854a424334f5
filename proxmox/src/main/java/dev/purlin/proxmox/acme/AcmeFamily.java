package dev.purlin.proxmox.acme;

import dev.purlin.kit.provider.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources and functions of this package. */
public final class AcmeFamily {
    private AcmeFamily() {}

    public static void register(Registry<Proxmox> registry) {
        registry.resource("proxmoxve:acme/account:Account", AcmeAccount.class, AcmeAccounts::new);
        registry.resource("proxmoxve:acme/dns/plugin:Plugin", DnsPlugin.class, DnsPlugins::new);
        registry.resource("proxmoxve:acme/certificate:Certificate", AcmeCertificate.class, AcmeCertificates::new);
        registry.function(
                "proxmoxve:acme/getAccount:getAccount", GetAccount.class, GetAccount.Result.class, GetAccount::find);
        registry.function(
                "proxmoxve:acme/getAccounts:getAccounts",
                GetAccounts.class,
                GetAccounts.Result.class,
                (proxmox, query) -> GetAccounts.find(proxmox));
        registry.function(
                "proxmoxve:acme/getPlugin:getPlugin", GetPlugin.class, GetPlugin.Result.class, GetPlugin::find);
        registry.function(
                "proxmoxve:acme/getPlugins:getPlugins",
                GetPlugins.class,
                GetPlugins.Result.class,
                (proxmox, query) -> GetPlugins.find(proxmox));
    }
}
