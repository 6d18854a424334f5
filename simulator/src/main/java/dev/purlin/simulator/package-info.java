/** A Proxmox VE API in memory, served over HTTPS on loopback. */
@NullMarked
package dev.purlin.simulator;

import org.jspecify.annotations.NullMarked;
