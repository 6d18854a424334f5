/** What the kit knows of a record: its properties and their types, and the way between records and values. */
@NullMarked
package dev.purlin.kit.shape;

import org.jspecify.annotations.NullMarked;
