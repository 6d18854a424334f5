/** Storages and their volumes. */
@NullMarked
package dev.purlin.simulator.storage;

import org.jspecify.annotations.NullMarked;
