/** The devices of a node, and the cluster's mappings of devices and directories. */
@NullMarked
package dev.purlin.proxmox.hardware;

import org.jspecify.annotations.NullMarked;
