/** What a record says about its properties beyond their Java types. */
@NullMarked
package dev.purlin.kit.annotation;

import org.jspecify.annotations.NullMarked;
