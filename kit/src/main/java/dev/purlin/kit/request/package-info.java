/** Retries, polling, turns and shared reads. Each wait here ends when its operation is stopped. */
@NullMarked
package dev.purlin.kit.request;

import org.jspecify.annotations.NullMarked;
