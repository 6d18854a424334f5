package dev.purlin.consul.catalog;

import dev.purlin.consul.client.Wire;
import dev.purlin.kit.annotation.Doc;
import java.util.Map;

/** A node as functions return it. */
record FoundNode(
        @Doc("The node's ID.") @Wire("ID") String id,
        @Doc("The node's name.") @Wire("Node") String name,
        @Doc("The node's address.") String address,
        @Doc("The node's metadata.") Map<String, String> meta,

        @Doc("The node's addresses by their use, such as `lan` and `wan`.")
        Map<String, String> taggedAddresses) {}
