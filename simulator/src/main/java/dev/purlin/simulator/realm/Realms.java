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
        restoreBuiltIn();
    }

    /** The two built-in realms and their comments come back whenever the file is read. */
    void restoreBuiltIn() {
        Map.of("pam", "Linux PAM standard authentication", "pve", "Proxmox VE authentication server")
                .forEach((id, comment) -> config.all()
                        .computeIfAbsent(id, type -> Json.object("type", type))
                        .putIfAbsent("comment", Json.of(comment)));
    }

    public Sections config() {
        return config;
    }

    /** The bind password, which no call reveals. */
    public Optional<String> password(String realm) {
        return Optional.ofNullable(passwords.get(realm));
    }
}
