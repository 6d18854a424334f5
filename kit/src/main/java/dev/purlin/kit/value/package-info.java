/** Pulumi's property values: JSON with secrets and unknowns. */
@NullMarked
package dev.purlin.kit.value;

import org.jspecify.annotations.NullMarked;
