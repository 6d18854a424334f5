package dev.purlin.simulator.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Json;

/** The options in {@code datacenter.cfg}. */
public final class Datacenter {

    private final ObjectNode options = Json.object();

    /** The live options. Property strings such as {@code next-id} and {@code tag-style} are held parsed, as objects. */
    public ObjectNode options() {
        return options;
    }
}
