/** The APT sources of each node. */
@NullMarked
package dev.purlin.simulator.apt;

import org.jspecify.annotations.NullMarked;
