/** Settings and jobs of the whole cluster. */
@NullMarked
package dev.purlin.proxmox.cluster;

import org.jspecify.annotations.NullMarked;
