/** The things on a cluster that guests and files name, and how a preview tells whether each is there. A list shows only what the caller may see, so nothing is called missing on a list's word alone. */
@NullMarked
package dev.purlin.proxmox.needs;

import org.jspecify.annotations.NullMarked;
