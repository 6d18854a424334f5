/** Drives providers as the engine does, starts the servers that they talk to, and holds the suites they inherit. */
@NullMarked
package dev.purlin.testkit;

import org.jspecify.annotations.NullMarked;
