/** The plugin process and its gRPC service. Protobuf goes no further than this package. */
@NullMarked
package dev.purlin.kit.rpc;

import org.jspecify.annotations.NullMarked;
