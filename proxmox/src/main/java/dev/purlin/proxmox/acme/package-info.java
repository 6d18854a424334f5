/** ACME accounts, plugins and certificates. */
@NullMarked
package dev.purlin.proxmox.acme;

import org.jspecify.annotations.NullMarked;
