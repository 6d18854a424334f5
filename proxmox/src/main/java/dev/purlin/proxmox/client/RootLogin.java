package dev.purlin.proxmox.client;

import dev.purlin.kit.Lack;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import java.util.Optional;
import java.util.function.Supplier;

/** What Proxmox allows to no token and to no other user, whatever their privileges. */
public record RootLogin(Proxmox proxmox, Supplier<String> blamed) implements Need {
    @Override
    public String property() {
        return blamed.get();
    }

    @Override
    public Optional<Lack> lack(Look look) {
        return proxmox.isRoot()
                ? Optional.empty()
                : Optional.of(Lack.of("can be set only by root@pam logged in with a password; no API token may set "
                        + (property().isEmpty() ? "it" : property())));
    }

    @Override
    public boolean isRefusedAtOnce() {
        return true;
    }
}
