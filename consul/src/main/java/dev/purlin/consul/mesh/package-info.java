/** Config entries, intentions and the certificate authority. */
@NullMarked
package dev.purlin.consul.mesh;

import org.jspecify.annotations.NullMarked;
