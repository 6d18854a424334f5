/** Snapshots of virtual machines and containers. */
@NullMarked
package dev.purlin.simulator.snapshot;

import org.jspecify.annotations.NullMarked;
