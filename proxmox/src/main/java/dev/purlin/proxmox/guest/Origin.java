package dev.purlin.proxmox.guest;

import java.util.Optional;

/** What a guest is cloned from, and how. An empty text leaves that matter to Proxmox. */
public record Origin(
        int id,
        String node,
        boolean full,
        String storage,
        String format,
        String snapshot,
        Optional<Integer> bandwidth,
        int attempts) {}
