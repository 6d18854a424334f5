/** High availability and replication. */
@NullMarked
package dev.purlin.proxmox.ha;

import org.jspecify.annotations.NullMarked;
