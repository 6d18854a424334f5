/** An example program for the Proxmox VE provider. */
@NullMarked
package dev.purlin.examples.proxmox;

import org.jspecify.annotations.NullMarked;
