package dev.purlin.proxmox.realm;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Update;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Sections;

/** The lifecycle of OpenID realms, whose key can be sent again unchanged. */
final class OpenidRealms extends Sections<Openid> {
    OpenidRealms(Proxmox proxmox) {
        super(proxmox, Realm.section(Openid.class, "openid"));
    }

    @Override
    protected Params updating(JsonNode json, Openid live, Update<Openid> update) {
        Params changes = super.updating(json, live, update);
        Openid declared = update.declared();
        boolean bumped = !declared.clientKeyWoVersion().equals(update.recorded().clientKeyWoVersion());
        return bumped ? changes.set(Openid.KEY, declared.clientKeyWo()) : changes;
    }
}
