/** Backups of guests: making, describing and pruning them. Each kind of guest restores its own. */
@NullMarked
package dev.purlin.simulator.backup;

import org.jspecify.annotations.NullMarked;
