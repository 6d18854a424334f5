/** The settings and tasks of each node. */
@NullMarked
package dev.purlin.simulator.node;

import org.jspecify.annotations.NullMarked;
