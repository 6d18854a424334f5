package dev.purlin.consul.mesh;

import com.fasterxml.jackson.databind.node.ObjectNode;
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

    /** What the codec has made of the entry, as Consul takes it. */
    default ObjectNode toWire(ObjectNode entry) {
        return entry;
    }

    /** The heading of an entry whose name is fixed. */
    record Labels(
            @Doc("Labels of your own.") @Needs("Consul 1.8.4")
            Map<String, String> meta,

            @Inline Tenancy tenancy) implements Checked {
        @Override
        public void check(Problems problems) {
            Metadata.checkSizes(problems, "meta", meta);
        }

        Heading under(String name) {
            return new Heading(name, meta, tenancy);
        }
    }

    /** The properties of every typed entry. */
    record Heading(
            @Doc("The entry's name, which for most kinds is that of its service.")
            @AutoName
            @Key
            @Replaces
            @As(PathName.class)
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
