/** Policies, roles, tokens, auth methods and the links between them. */
@NullMarked
package dev.purlin.consul.acl;

import org.jspecify.annotations.NullMarked;
