package dev.purlin.proxmox.needs;

import dev.purlin.kit.Address;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Reference;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.Proxmox;
import java.util.Collection;
import java.util.Optional;

/** Objects of the whole cluster that a property names. */
public final class Names {
    private Names() {}

    public static Need pool(Proxmox proxmox, String property, String pool) {
        return new Reference(
                property,
                "pool",
                pool,
                Address.of("pools", pool),
                look -> listed(proxmox, look, "pools", "poolid", pool)
                        .filter(others -> Privilege.on(proxmox, "/pool/" + pool, "Pool.Audit")
                                .isHeld(look)));
    }

    public static Need role(Proxmox proxmox, String property, String role) {
        return new Reference(
                property,
                "role",
                role,
                Address.of("access/roles", role),
                look -> listed(proxmox, look, "access/roles", "roleid", role));
    }

    private static Optional<Collection<String>> listed(
            Proxmox proxmox, Look look, String path, String field, String name) {
        return Optional.<Collection<String>>of(
                        look.once(path, () -> proxmox.at(path).get().findValuesAsText(field)))
                .filter(names -> !names.contains(name));
    }
}
