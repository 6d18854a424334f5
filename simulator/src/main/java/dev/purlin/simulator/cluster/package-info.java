/** The options of the datacenter, which other families read. */
@NullMarked
package dev.purlin.simulator.cluster;

import org.jspecify.annotations.NullMarked;
