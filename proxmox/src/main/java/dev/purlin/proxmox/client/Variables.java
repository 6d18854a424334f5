package dev.purlin.proxmox.client;

import dev.purlin.kit.provider.Environment;
import java.util.Optional;

/** The variables behind the settings. Each starts with {@code PROXMOX_VE_} or, from older days, {@code PM_VE_}. */
record Variables(Environment environment) {
    Optional<String> or(Optional<String> setting, String name) {
        return environment.or(setting, "PROXMOX_VE_" + name, "PM_VE_" + name);
    }

    Optional<Boolean> flag(Optional<Boolean> setting, String name) {
        return setting.or(() -> environment.flag("PROXMOX_VE_" + name, "PM_VE_" + name));
    }
}
