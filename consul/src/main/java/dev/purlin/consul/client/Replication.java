package dev.purlin.consul.client;

import dev.purlin.kit.Operation;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** How a datacenter relates to the primary one, whose ACL objects and config entries it copies with some delay. */
public record Replication(Consul own) {
    public boolean isSecondary() {
        return !source().isEmpty();
    }

    /** Waits for this datacenter to catch up. The original is safe either way, so running out of time only warns. */
    public void await(String what, BooleanSupplier copied) {
        if (isSecondary()
                && !own.requests()
                        .waiting("waiting for " + what + " to replicate")
                        .until(copied)) {
            Operation.warn(what + " is stored in " + source() + " but has not been replicated to this datacenter"
                    + " yet; see /v1/acl/replication");
        }
    }

    /** The primary datacenter; empty if it is this one. */
    String source() {
        Optional<String> datacenter = own.scope().datacenter();
        return own.once("primary of " + datacenter, () -> {
            try {
                return own.at("acl/replication")
                        .unscoped()
                        .query("dc", datacenter)
                        .find()
                        .map(status -> status.path("SourceDatacenter").asText())
                        .orElse("");
            } catch (ConsulException e) {
                if (e.kind() != ConsulException.Kind.UNSUPPORTED) {
                    throw e;
                }
                // ACLs are off, so anyone may read the agent's settings.
                String primary =
                        own.agent().at("/DebugConfig/PrimaryDatacenter").asText();
                return primary.equals(own.datacenter()) ? "" : primary;
            }
        });
    }
}
