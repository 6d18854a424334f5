package dev.purlin.simulator.realm;

import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Sections;

/** The sections of {@code domains.cfg}. */
public final class Realms {
    private final Sections config = new Sections("domain '%s' does not exist");

    Realms() {
        config.put("pam", Json.object("type", "pam", "comment", "Linux PAM standard authentication"));
        config.put("pve", Json.object("type", "pve", "comment", "Proxmox VE authentication server"));
    }

    public Sections config() {
        return config;
    }
}
