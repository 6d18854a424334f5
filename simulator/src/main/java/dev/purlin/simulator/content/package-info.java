/** What is on a storage: listing, uploads and downloads. */
@NullMarked
package dev.purlin.simulator.content;

import org.jspecify.annotations.NullMarked;
