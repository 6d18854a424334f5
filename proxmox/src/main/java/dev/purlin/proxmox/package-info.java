/** The Proxmox VE provider. */
@NullMarked
package dev.purlin.proxmox;

import org.jspecify.annotations.NullMarked;
