package dev.purlin.proxmox.acme;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.proxmox.client.Proxmox;
import java.util.List;

@Doc("Lists the ACME challenge plugins.")
record GetPlugins() {
    record Result(
            @Doc("Always `acme_plugins`.") String id,
            @Doc("The plugins, sorted by name.") List<GetPlugin.Found> plugins) {}

    static Result find(Proxmox proxmox) {
        return new Result("acme_plugins", DnsPlugins.ANY_TYPE.all(proxmox, GetPlugin.Found.class));
    }
}
