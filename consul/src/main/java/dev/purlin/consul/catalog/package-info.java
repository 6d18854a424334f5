/** Nodes, services and their health. */
@NullMarked
package dev.purlin.consul.catalog;

import org.jspecify.annotations.NullMarked;
