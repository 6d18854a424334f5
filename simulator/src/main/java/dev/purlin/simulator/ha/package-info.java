/** High availability. */
@NullMarked
package dev.purlin.simulator.ha;

import org.jspecify.annotations.NullMarked;
