/** Runs programs through the real Pulumi engine. */
@NullMarked
package dev.purlin.e2e;

import org.jspecify.annotations.NullMarked;
