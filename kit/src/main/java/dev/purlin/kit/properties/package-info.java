/** Pure functions over property trees: check, compare, merge. None of them calls a server. */
@NullMarked
package dev.purlin.kit.properties;

import org.jspecify.annotations.NullMarked;
