/** An example program for the Consul provider. */
@NullMarked
package dev.purlin.examples.consul;

import org.jspecify.annotations.NullMarked;
