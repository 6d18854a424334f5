/** Measures Purlin beside the existing provider and beside the floor, as ratios within one run. */
@NullMarked
package dev.purlin.bench;

import org.jspecify.annotations.NullMarked;
