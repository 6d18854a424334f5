/** Snapshots, and the lists of a guest's earlier states. */
@NullMarked
package dev.purlin.proxmox.snapshot;

import org.jspecify.annotations.NullMarked;
