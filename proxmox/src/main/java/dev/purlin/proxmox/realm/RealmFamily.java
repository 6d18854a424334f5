package dev.purlin.proxmox.realm;

import dev.purlin.kit.provider.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources of this package. */
public final class RealmFamily {
    private RealmFamily() {}

    public static void register(Registry<Proxmox> registry) {
        registry.resource("proxmoxve:realm/ldap:Ldap", Ldap.class, proxmox -> Ldap.SECTION.lifecycle(proxmox));
        registry.resource("proxmoxve:realm/openid:Openid", Openid.class, OpenidRealms::new);
        registry.resource("proxmoxve:realm/sync:Sync", Sync.class, Syncs::new);
    }
}
