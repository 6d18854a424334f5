/** Files and images on datastores. */
@NullMarked
package dev.purlin.proxmox.file;

import org.jspecify.annotations.NullMarked;
