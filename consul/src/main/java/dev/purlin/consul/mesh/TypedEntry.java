package dev.purlin.consul.mesh;

import dev.purlin.consul.client.Metadata;
import dev.purlin.consul.client.Needs;
import dev.purlin.consul.client.PathName;
import dev.purlin.consul.client.Tenancy;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Replaces;
import java.util.Map;

/** A config entry whose properties are typed. */
interface TypedEntry {
    String IMPORT_ID = "<name>";
    String IMPORT_ID_ELSEWHERE = Tenancy.PREFIX + IMPORT_ID;

    Heading heading();

    /** The properties of every typed entry. */
    record Heading(
            @Doc("The service that the entry is about.") @AutoName @Key @Replaces @As(PathName.class)
            String name,

            @Doc("Labels of your own.") @Needs("Consul 1.8.4")
            Map<String, String> meta,

            @Inline Tenancy tenancy)
            implements Checked {
        @Override
        public void check(Problems problems) {
            Metadata.checkSizes(problems, "meta", meta);
        }
    }
}
