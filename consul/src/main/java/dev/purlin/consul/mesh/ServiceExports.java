package dev.purlin.consul.mesh;

import dev.purlin.consul.client.Metadata;
import dev.purlin.consul.client.Needs;
import dev.purlin.consul.client.PathName;
import dev.purlin.consul.client.Tenancy;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Required;
import java.util.List;
import java.util.Map;
import java.util.Optional;

@Doc("The services that peers and other partitions may use.")
@ImportId(TypedEntry.IMPORT_ID)
@Needs("Consul 1.11")
record ServiceExports(
        @Doc("The partition that exports them.") @Key @Replaces @Default("default") @As(PathName.class)
        String name,

        @Doc("Labels of your own.") Map<String, String> meta,

        @Doc("Those services.") List<Service> services)
        implements TypedEntry, Checked {
    @Override
    public void check(Problems problems) {
        Metadata.checkSizes(problems, "meta", meta);
    }

    /** The exports of a partition are named after it and live in it. */
    @Override
    public Heading heading() {
        return new Heading(name, meta, new Tenancy(Optional.empty(), Optional.of(name)));
    }

    record Service(
            @Doc("The service, or `*` for all.") String name,

            @Doc("Its namespace.") @Needs("Consul Enterprise")
            Optional<String> namespace,

            @Doc("Who may use it.") @Required List<Consumer> consumers) {}

    record Consumer(
            @Doc("A peer.") @Needs("Consul 1.13") Optional<String> peer,

            @Doc("A partition.") @Needs("Consul Enterprise") Optional<String> partition,

            @Doc("A sameness group.") @Needs("Consul Enterprise 1.16")
            Optional<String> samenessGroup)
            implements Checked {
        @Override
        public void check(Problems problems) {
            problems.exactlyOne("peer", "partition", "samenessGroup");
        }
    }
}
