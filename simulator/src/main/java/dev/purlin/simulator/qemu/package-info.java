/** Virtual machines. */
@NullMarked
package dev.purlin.simulator.qemu;

import org.jspecify.annotations.NullMarked;
