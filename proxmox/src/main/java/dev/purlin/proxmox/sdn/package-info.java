/** Software-defined networks. */
@NullMarked
package dev.purlin.proxmox.sdn;

import org.jspecify.annotations.NullMarked;
