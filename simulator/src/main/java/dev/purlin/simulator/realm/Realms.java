package dev.purlin.simulator.realm;

import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Sections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The sections of {@code domains.cfg}, and the bind passwords that are kept beside it. */
public final class Realms {
    final Map<String, String> passwords = new HashMap<>();
    private final Sections config = new Sections("domain '%s' does not exist").escaping("comment");

    Realms() {
        config.put("pam", Json.object("type", "pam", "comment", "Linux PAM standard authentication"));
        config.put("pve", Json.object("type", "pve", "comment", "Proxmox VE authentication server"));
    }

    public Sections config() {
        return config;
    }

    /** The bind password, which no call reveals. */
    public Optional<String> password(String realm) {
        return Optional.ofNullable(passwords.get(realm));
    }
}
