package dev.purlin.proxmox.guest;

import java.util.Optional;

/** What a guest is cloned or restored from, and how. An empty text leaves that matter to Proxmox. */
public record Origin(
        int id,
        String node,
        boolean full,
        String storage,
        String format,
        String snapshot,
        Optional<Integer> bandwidth,
        int attempts,
        Optional<String> backup) {
    public Origin(
            int id,
            String node,
            boolean full,
            String storage,
            String format,
            String snapshot,
            Optional<Integer> bandwidth,
            int attempts) {
        this(id, node, full, storage, format, snapshot, bandwidth, attempts, Optional.empty());
    }

    /** The name that programs know it by. */
    String property() {
        return backup.isPresent() ? "restore" : "clone";
    }
}
