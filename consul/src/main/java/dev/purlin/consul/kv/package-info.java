/** Keys and prefixes. */
@NullMarked
package dev.purlin.consul.kv;

import org.jspecify.annotations.NullMarked;
