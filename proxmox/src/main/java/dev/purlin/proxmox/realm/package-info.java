/** Authentication realms. */
@NullMarked
package dev.purlin.proxmox.realm;

import org.jspecify.annotations.NullMarked;
