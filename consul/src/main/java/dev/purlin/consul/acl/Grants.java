package dev.purlin.consul.acl;

import dev.purlin.consul.client.Needs;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Members;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Rewritten;
import java.util.Optional;
import java.util.Set;

/** The ways in which a role or a token gets permissions without a policy of its own. */
public record Grants(
        @Doc(SERVICES) @Rewritten @Members Set<ServiceIdentity> serviceIdentities,
        @Doc(NODES) @Needs("Consul 1.8.1") @Members Set<NodeIdentity> nodeIdentities,

        @Doc(TEMPLATES) @Needs("Consul 1.17") @Rewritten @Members
        Set<TemplatedPolicy> templatedPolicies) {
    static final String SERVICES = "Services to act as.";
    static final String NODES = "Nodes to act as (Consul 1.8.1 or later).";
    static final String TEMPLATES = "Policies made from Consul's templates (Consul 1.17 or later).";
    static final String SERVICE = "The service's name.";
    static final String DATACENTERS = "The datacenters where this applies; all of them if empty.";
    static final String TEMPLATE = "The template, such as `builtin/service`.";
    static final String VARIABLES = "The values that the template takes.";

    public record ServiceIdentity(
            @Doc(SERVICE) String serviceName,
            @Doc(DATACENTERS) Set<String> datacenters) {}

    public record NodeIdentity(
            @Doc("The node's name.") String nodeName,
            @Doc("The node's datacenter.") String datacenter) {}

    public record TemplatedPolicy(
            @Doc(TEMPLATE) String templateName,
            @Doc(VARIABLES) Optional<Variables> templateVariables,
            @Doc(DATACENTERS) Set<String> datacenters) {}

    public record Variables(
            @Doc("The name of the service, node or gateway.") @Present
            Optional<String> name) {}
}
