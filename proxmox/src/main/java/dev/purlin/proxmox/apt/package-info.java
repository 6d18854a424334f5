/** The APT repositories of a node. */
@NullMarked
package dev.purlin.proxmox.apt;

import org.jspecify.annotations.NullMarked;
