package dev.purlin.consul.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.kit.annotation.Doc;
import java.util.List;

@Doc("Lists the datacenters that the agent's servers know.")
record GetDatacenters() {
    record Result(
            @Doc(Lookups.ID) String id,

            @Doc("The datacenters' names, the nearest first.")
            List<String> datacenters) {}

    static Result find(Consul consul) {
        return new Result(
                "-",
                consul.at("catalog/datacenters")
                        .unscoped()
                        .get()
                        .valueStream()
                        .map(JsonNode::asText)
                        .toList());
    }
}
