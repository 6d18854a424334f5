/** Proxmox VE's HTTP API: logins, errors, tasks, and records as parameters. */
@NullMarked
package dev.purlin.proxmox.client;

import org.jspecify.annotations.NullMarked;
