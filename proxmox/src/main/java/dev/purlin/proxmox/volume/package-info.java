/** Volumes that belong to no guest. */
@NullMarked
package dev.purlin.proxmox.volume;

import org.jspecify.annotations.NullMarked;
