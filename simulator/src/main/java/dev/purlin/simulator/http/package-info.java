/** The HTTP server, with the habits of pveproxy. */
@NullMarked
package dev.purlin.simulator.http;

import org.jspecify.annotations.NullMarked;
