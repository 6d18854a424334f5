/** Strings that have more than one spelling. */
@NullMarked
package dev.purlin.kit.format;

import org.jspecify.annotations.NullMarked;
