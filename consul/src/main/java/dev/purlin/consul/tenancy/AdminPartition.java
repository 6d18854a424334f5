package dev.purlin.consul.tenancy;

import dev.purlin.consul.client.PathName;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Replaces;
import java.util.Optional;

@Doc("An admin partition, which has its own nodes and namespaces (Enterprise 1.11 or later).")
@ImportId("<name>")
public record AdminPartition(
        @Doc("The partition's name.") @AutoName @Key @Replaces @As(PathName.class)
        String name,

        @Doc("What the partition is for.") Optional<String> description,

        @Doc("Runs the partition without a gossip pool, for workloads that have no client agents.") @Default("false")
        boolean disableGossip) {}
