/** The firewall of the cluster, its nodes and its guests. */
@NullMarked
package dev.purlin.proxmox.firewall;

import org.jspecify.annotations.NullMarked;
