/** Virtual machines. */
@NullMarked
package dev.purlin.proxmox.vm;

import org.jspecify.annotations.NullMarked;
