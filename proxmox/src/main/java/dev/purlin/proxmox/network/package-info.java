/** A node's bridges, VLANs and bonds. */
@NullMarked
package dev.purlin.proxmox.network;

import org.jspecify.annotations.NullMarked;
