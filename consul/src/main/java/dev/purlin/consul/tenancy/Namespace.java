package dev.purlin.consul.tenancy;

import dev.purlin.consul.client.PathName;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Members;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Shared;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

@Doc("A namespace, which keeps one team's services, keys and ACL objects apart (Enterprise).")
@ImportId({"<name>", "<partition>/<name>"})
public record Namespace(
        @Doc("The namespace's name.") @AutoName @Key @Replaces @As(PathName.class)
        String name,

        @Doc("What the namespace is for.") Optional<String> description,
        @Doc("Labels of your own.") Map<String, String> meta,

        @Doc(
                "Policies, by name, that every token in the namespace gets. Leave it out where attachments make the links.")
        @Shared
        @Wire(Wire.BY_HAND)
        @Members
        Set<String> policyDefaults,

        @Doc("Roles, by name, that every token in the namespace gets. Leave it out where attachments make the links.")
        @Shared
        @Wire(Wire.BY_HAND)
        @Members
        Set<String> roleDefaults,

        @Doc("The admin partition; by default the provider's.") @Kept @Key @Replaces
        Optional<String> partition) {}
