/** Commands and uploads on a node, for the few things that the API cannot do. The way in is {@code NodeShell}. */
@NullMarked
package dev.purlin.proxmox.ssh;

import org.jspecify.annotations.NullMarked;
