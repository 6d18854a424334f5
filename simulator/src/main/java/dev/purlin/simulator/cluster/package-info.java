/** Views and settings of the whole cluster. */
@NullMarked
package dev.purlin.simulator.cluster;

import org.jspecify.annotations.NullMarked;
