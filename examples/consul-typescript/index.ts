// An external search service and its settings, on the published @pulumi/consul.
import * as consul from "@pulumi/consul";

const host = new consul.Node("search1", { name: "search1", address: "192.0.2.20", meta: { rack: "b4" } });

const search = new consul.Service("search", {
  name: "search",
  node: host.name,
  port: 9200,
  tags: ["primary"],
  checks: [
    {
      checkId: "search-health",
      name: "Cluster health",
      http: "http://192.0.2.20:9200/_cluster/health",
      interval: "30s",
      timeout: "5s",
    },
  ],
});

new consul.Keys("settings", {
  keys: [
    { path: "search/host", value: search.address, delete: true },
    { path: "search/shards", value: "3", delete: true },
  ],
});

export const instances = consul.getServiceOutput({ name: search.id }).services.apply((found) => found.length);
