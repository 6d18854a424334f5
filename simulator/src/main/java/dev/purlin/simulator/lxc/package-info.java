/** Containers. */
@NullMarked
package dev.purlin.simulator.lxc;

import org.jspecify.annotations.NullMarked;
