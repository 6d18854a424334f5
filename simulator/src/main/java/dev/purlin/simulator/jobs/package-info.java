/** Backup and replication jobs. */
@NullMarked
package dev.purlin.simulator.jobs;

import org.jspecify.annotations.NullMarked;
