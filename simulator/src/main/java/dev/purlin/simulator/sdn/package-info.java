/** Software-defined networks. */
@NullMarked
package dev.purlin.simulator.sdn;

import org.jspecify.annotations.NullMarked;
