/** Backup and replication jobs. */
@NullMarked
package dev.purlin.proxmox.jobs;

import org.jspecify.annotations.NullMarked;
