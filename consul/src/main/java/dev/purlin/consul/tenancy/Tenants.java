package dev.purlin.consul.tenancy;

import dev.purlin.consul.acl.Kind;
import dev.purlin.consul.acl.Links;
import dev.purlin.consul.acl.NamedDocuments;
import dev.purlin.consul.client.Consul;
import dev.purlin.kit.Ref;
import dev.purlin.kit.shape.Shape;
import java.util.List;

/** The lifecycle of namespaces and partitions. */
final class Tenants<R extends Record> extends NamedDocuments<R> {
    static final String DEFAULT = "default";

    private final boolean inPartition;

    Tenants(Consul consul, Kind kind, Class<R> type, List<Links> links) {
        super(consul, kind, type, links);
        this.inPartition = Shape.of(type).field("partition").isPresent();
    }

    @Override
    public Ref<R> locate(Ref<R> given) {
        String[] parts = given.id().split("/", 2);
        return inPartition && parts.length == 2 ? given.withId(parts[1]).with("partition", parts[0]) : given;
    }

    @Override
    protected boolean isPermanent(String name) {
        return name.equals(DEFAULT);
    }
}
