/** A node's own settings, and facts about nodes. */
@NullMarked
package dev.purlin.proxmox.node;

import org.jspecify.annotations.NullMarked;
