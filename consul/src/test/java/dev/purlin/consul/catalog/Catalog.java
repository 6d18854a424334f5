package dev.purlin.consul.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.testkit.Api;
import dev.purlin.testkit.Relay;

/** The catalog as an outsider sees it. */
record Catalog(Api api) {
    static final String NODE = "consul:index/node:Node";
    static final String SERVICE = "consul:index/service:Service";
    static final String ENTRY = "consul:index/catalogEntry:CatalogEntry";

    /** Registers the node, with any more fields of a registration. */
    void register(String node, String more) {
        api.put("catalog/register", "{Node: '%s', Address: '192.0.2.1', %s}".formatted(node, more));
    }

    void deregister(String node, String more) {
        api.put("catalog/deregister", "{Node: '%s', %s}".formatted(node, more));
    }

    JsonNode node(String name) {
        return api.get("catalog/node/" + name).path("Node");
    }

    JsonNode services(String node) {
        return api.get("catalog/node/" + node).path("Services");
    }

    JsonNode checks(String node) {
        return api.get("health/node/" + node);
    }

    static boolean writes(Relay.Asked request) {
        return request.body().contains("cas\"");
    }
}
