package dev.purlin.consul.login;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.provider.Environment;
import java.util.Map;
import java.util.Optional;

/** The settings of {@code authJwt}. */
public record JwtLogin(
        @Doc("The auth method's name.") String authMethod,
        @Doc("The JSON Web Token to present.") @Secret Optional<String> bearerToken,

        @Doc("Presents the token in `TFC_WORKLOAD_IDENTITY_TOKEN` instead.")
        Optional<Boolean> useTerraformCloudWorkloadIdentity,

        @Doc("Labels that Consul adds to the new token's description.")
        Map<String, String> meta) {
    public String bearer(Environment environment) {
        if (useTerraformCloudWorkloadIdentity.orElse(false)) {
            return environment
                    .first("TFC_WORKLOAD_IDENTITY_TOKEN")
                    .orElseThrow(
                            () -> new ProviderException(
                                    "authJwt.useTerraformCloudWorkloadIdentity is set, but TFC_WORKLOAD_IDENTITY_TOKEN is not"));
        }
        return bearerToken
                .filter(token -> !token.isBlank())
                .orElseThrow(
                        () -> new ProviderException("authJwt needs bearerToken or useTerraformCloudWorkloadIdentity"));
    }
}
