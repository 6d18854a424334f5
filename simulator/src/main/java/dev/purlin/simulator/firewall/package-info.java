/** The firewall of the cluster, its nodes and its guests. */
@NullMarked
package dev.purlin.simulator.firewall;

import org.jspecify.annotations.NullMarked;
