/** The calls about pools, which join guests and storages to access control. */
@NullMarked
package dev.purlin.simulator.pool;

import org.jspecify.annotations.NullMarked;
