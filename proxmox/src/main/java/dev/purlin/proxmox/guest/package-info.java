/** What virtual machines and containers have in common: IDs, nodes, pools, power and tags. */
@NullMarked
package dev.purlin.proxmox.guest;

import org.jspecify.annotations.NullMarked;
