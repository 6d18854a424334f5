package dev.purlin.consul.acl;

import dev.purlin.consul.client.Tenancy;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Members;
import dev.purlin.kit.annotation.Shared;
import java.util.Optional;
import java.util.Set;

@Doc("A named bundle of policies and identities that tokens can link to.")
@ImportId({"<id>", Tenancy.PREFIX + "<id>"})
public record AclRole(
        @Doc("The role's name.") @AutoName @Key String name,
        @Doc("What the role is for.") Optional<String> description,

        @Doc("The linked policies, by ID or name. Leave it out where attachments make the links.")
        @Shared
        @Wire(Wire.BY_HAND)
        @Members
        Set<String> policies,

        @Inline Grants grants,
        @Inline Tenancy tenancy) {}
