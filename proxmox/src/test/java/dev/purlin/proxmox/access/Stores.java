package dev.purlin.proxmox.access;

import dev.purlin.proxmox.Outsider;

final class Stores {
    private Stores() {}

    /** A datastore of the test's own, for a pool to hold. It makes no folder on the node. */
    static void add(Outsider api, String name) {
        api.post(
                "/storage",
                "{storage: '%s', type: 'dir', path: '/srv', content: 'snippets', 'create-base-path': 0, 'create-subdirs': 0}"
                        .formatted(name));
    }
}
