/** The passing of time. */
@NullMarked
package dev.purlin.kit.time;

import org.jspecify.annotations.NullMarked;
