/** Runs the engine's calls against lifecycles, in property values and without protobuf. */
@NullMarked
package dev.purlin.kit.host;

import org.jspecify.annotations.NullMarked;
