/** Consul's ACL rules: reading them, and working out what they allow. Nothing here calls a server. */
@NullMarked
package dev.purlin.consul.rules;

import org.jspecify.annotations.NullMarked;
