/** Containers. */
@NullMarked
package dev.purlin.proxmox.container;

import org.jspecify.annotations.NullMarked;
