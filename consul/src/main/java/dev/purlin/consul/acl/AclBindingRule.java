package dev.purlin.consul.acl;

import dev.purlin.consul.client.Needs;
import dev.purlin.consul.client.PlacedBy;
import dev.purlin.consul.client.Tenancy;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Replaces;
import java.util.Optional;

@Doc("Says what a token gets when an identity logs in through an auth method.")
@PlacedBy({"datacenter", "namespace", "partition"})
@ImportId({"<id>", Tenancy.PREFIX + "<id>"})
public record AclBindingRule(
        @Doc("The auth method's name.") @Replaces String authMethod,
        @Doc("What the rule is for.") Optional<String> description,

        @Doc("An expression over the identity's attributes; every identity matches if empty.")
        Optional<String> selector,

        @Doc("What is bound: `service`, `role`, or on newer servers `node`, `policy` or `templated-policy`.") @Replaces
        String bindType,

        @Doc("The name to bind, which may interpolate the identity's attributes.")
        String bindName,

        @Doc("The values for a templated policy (Consul 1.17 or later).") @Needs("Consul 1.17")
        Optional<Grants.Variables> bindVars,

        @Inline Tenancy tenancy) {}
