package dev.purlin.proxmox.vm;

import java.util.Optional;

/** What a VM is cloned from, and how. An empty text leaves that matter to Proxmox. */
record Origin(
        int id,
        String node,
        boolean full,
        String storage,
        String format,
        String snapshot,
        Optional<Integer> bandwidth,
        int attempts) {}
