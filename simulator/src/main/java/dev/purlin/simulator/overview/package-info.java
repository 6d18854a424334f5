/** The calls below {@code /cluster} that belong to no other family. */
@NullMarked
package dev.purlin.simulator.overview;

import org.jspecify.annotations.NullMarked;
