package dev.purlin.proxmox.guest;

import java.util.Optional;

/** Which node a guest belongs on. */
public final class Placement {
    private Placement() {}

    /**
     * Whether the program asks for another node. A guest that was moved from outside does not count, since it is
     * brought back, never destroyed for it.
     */
    public static boolean isChanged(String recorded, Optional<String> lastDeclared, String declared) {
        return !declared.equals(recorded) && !lastDeclared.equals(Optional.of(declared));
    }
}
