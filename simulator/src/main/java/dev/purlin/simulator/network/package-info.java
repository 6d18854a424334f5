/** The network interfaces of each node. */
@NullMarked
package dev.purlin.simulator.network;

import org.jspecify.annotations.NullMarked;
