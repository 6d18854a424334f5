/** High availability: resources, and the groups or rules that place them. */
@NullMarked
package dev.purlin.proxmox.ha;

import org.jspecify.annotations.NullMarked;
