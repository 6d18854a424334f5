/** Namespaces and admin partitions. */
@NullMarked
package dev.purlin.consul.tenancy;

import org.jspecify.annotations.NullMarked;
