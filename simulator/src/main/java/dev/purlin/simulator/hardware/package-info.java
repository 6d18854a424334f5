/** The devices of each node, and the cluster's mappings of devices and directories. */
@NullMarked
package dev.purlin.simulator.hardware;

import org.jspecify.annotations.NullMarked;
