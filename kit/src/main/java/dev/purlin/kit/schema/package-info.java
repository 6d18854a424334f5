/** The Pulumi package schema, derived from records. */
@NullMarked
package dev.purlin.kit.schema;

import org.jspecify.annotations.NullMarked;
