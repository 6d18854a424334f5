/** What every family of routes is built from: routes, typed parameters, tasks, locks and section files. */
@NullMarked
package dev.purlin.simulator.core;

import org.jspecify.annotations.NullMarked;
