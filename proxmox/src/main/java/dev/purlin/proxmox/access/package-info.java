/** Users, tokens, groups, roles, permissions and pools. */
@NullMarked
package dev.purlin.proxmox.access;

import org.jspecify.annotations.NullMarked;
