/** The credentials that the provider can exchange for an ACL token through an auth method. */
@NullMarked
package dev.purlin.consul.login;

import org.jspecify.annotations.NullMarked;
