/** ACME accounts, plugins and certificates. */
@NullMarked
package dev.purlin.simulator.acme;

import org.jspecify.annotations.NullMarked;
