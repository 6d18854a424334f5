/** What virtual machines and containers have in common. */
@NullMarked
package dev.purlin.simulator.guest;

import org.jspecify.annotations.NullMarked;
