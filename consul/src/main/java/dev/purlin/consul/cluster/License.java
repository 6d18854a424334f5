package dev.purlin.consul.cluster;

import dev.purlin.consul.client.Scope;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.format.Format;
import java.util.List;
import java.util.Optional;

@Doc("The license of a Consul Enterprise datacenter before 1.10. Deleting the resource restores the built-in one.")
@Obsolete("Since Consul 1.10 the license is part of the servers' configuration.")
@ImportId("<licenseId>")
public record License(
        @Doc("The signed license.") @Secret @As(License.Signed.class) @Wire(Wire.BY_HAND)
        String license,

        @Doc(Scope.DATACENTER) @Kept @Replaces Optional<String> datacenter,
        @Doc("Whether the license is valid.") @Output Optional<Boolean> valid,

        @Doc("The license's ID.") @Output @Wire("License.license_id")
        Optional<String> licenseId,

        @Doc("The customer's ID.") @Output @Wire("License.customer_id")
        Optional<String> customerId,

        @Doc("The installation that the license is bound to; `*` for any.") @Output @Wire("License.installation_id")
        Optional<String> installationId,

        @Doc("When it was issued.") @Output @Wire("License.issue_time")
        Optional<String> issueTime,

        @Doc("When it starts to be valid.") @Output @Wire("License.start_time")
        Optional<String> startTime,

        @Doc("When it expires.") @Output @Wire("License.expiration_time")
        Optional<String> expirationTime,

        @Doc("The product that it is for.") @Output @Wire("License.product")
        Optional<String> product,

        @Doc("The features that it turns on.") @Output @Wire("License.features")
        List<String> features,

        @Doc("Consul's warnings about it.") @Output List<String> warnings) {
    /** Consul gives a license back without the space around it. */
    public static final class Signed implements Format {
        @Override
        public String canonical(String text) {
            return text.strip();
        }
    }
}
