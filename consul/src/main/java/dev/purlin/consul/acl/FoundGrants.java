package dev.purlin.consul.acl;

import dev.purlin.consul.client.Wire;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Single;
import java.util.List;
import java.util.Optional;

/** What the lookups of roles and tokens both report. */
record FoundGrants(
        @Doc("The linked policies.") List<Link> policies,
        @Doc(Grants.NODES) List<Grants.NodeIdentity> nodeIdentities,
        @Doc(Grants.TEMPLATES) List<TemplatedPolicy> templatedPolicies) {
    record Link(
            @Doc("The linked object's ID.") @Wire("ID") String id,
            @Doc("Its name.") String name) {}

    record TemplatedPolicy(
            @Doc(Grants.TEMPLATE) String templateName,
            @Doc(Grants.VARIABLES) @Single @Present Optional<Grants.Variables> templateVariables,
            @Doc(Grants.DATACENTERS) List<String> datacenters) {}
}
