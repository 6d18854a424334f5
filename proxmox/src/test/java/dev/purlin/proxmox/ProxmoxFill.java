package dev.purlin.proxmox;

import dev.purlin.testkit.Fill;
import java.util.Locale;

/** {@link Fill} for Proxmox VE, where a parameter's name is the property's in kebab case. */
public final class ProxmoxFill {
    private ProxmoxFill() {}

    /** The wire is the parameters of the create's last write. */
    public static Fill of(Cluster cluster, String token) {
        return new Fill(new ProxmoxProvider(), token, cluster::plugin, ProxmoxFill::kebab)
                .onWire(resource -> cluster.lastWrite().parameters());
    }

    private static String kebab(String name) {
        return name.replaceAll("(?=[A-Z])", "-").toLowerCase(Locale.ROOT);
    }
}
