/** The Consul provider. */
@NullMarked
package dev.purlin.consul;

import org.jspecify.annotations.NullMarked;
