/** Autopilot, prepared queries, peering, network areas and the licence. */
@NullMarked
package dev.purlin.consul.cluster;

import org.jspecify.annotations.NullMarked;
