/** Authentication realms. */
@NullMarked
package dev.purlin.simulator.realm;

import org.jspecify.annotations.NullMarked;
