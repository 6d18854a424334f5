/** Datastores and the disks behind them. */
@NullMarked
package dev.purlin.proxmox.storage;

import org.jspecify.annotations.NullMarked;
