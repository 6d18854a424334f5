package dev.purlin.consul.acl;

import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.ConsulException;
import dev.purlin.kit.Operation;
import dev.purlin.kit.http.Retry;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** How a datacenter relates to the primary one, whose ACL objects it copies with some delay. */
record Replication(Consul own) {
    boolean isSecondary() {
        return !source().isEmpty();
    }

    Consul primary() {
        return own.inDatacenter(source());
    }

    /** Waits for this datacenter to catch up. The original is safe either way, so running out of time only warns. */
    void await(String what, BooleanSupplier copied) {
        var retry = new Retry();
        while (isSecondary() && !copied.getAsBoolean()) {
            if (!retry.pause(own.retryBudget(), "waiting for " + what + " to replicate")) {
                Operation.warn(what + " is stored in " + source() + " but has not been replicated to this datacenter"
                        + " yet; see /v1/acl/replication");
                return;
            }
        }
    }

    private String source() {
        Optional<String> datacenter = own.scope().datacenter();
        return own.once("ACL source of " + datacenter, () -> {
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
                return "";
            }
        });
    }
}
