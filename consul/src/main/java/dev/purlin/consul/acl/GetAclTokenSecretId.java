package dev.purlin.consul.acl;

import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Tenancy;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Secret;
import java.util.Optional;

@Doc("Reads an ACL token's secret, which takes the `acl:write` permission.")
record GetAclTokenSecretId(
        @Doc("The token's accessor ID.") @As(Uuid.class) String accessorId,

        @Doc("A PGP public key to encrypt the secret for, in base64 or ASCII armor.")
        Optional<String> pgpKey,

        @Inline Tenancy tenancy) {
    record Result(
            @Doc("The accessor ID.") String id,

            @Doc("The secret; empty if `pgpKey` is set.") @Secret
            String secretId,

            @Doc("The secret as a PGP message in base64; empty unless `pgpKey` is set.") @Secret
            String encryptedSecretId) {}

    static Result find(Consul consul, GetAclTokenSecretId query) {
        String id = query.accessorId();
        String secret = new Store(consul.in(query), Kind.TOKEN)
                .lookUp(id)
                .path("SecretID")
                .asText();
        if (secret.equals("<hidden>")) {
            throw new ProviderException("Consul hides the secret of " + id + "; use a token that has acl:write");
        }
        consul.secret(secret);
        return query.pgpKey()
                .filter(key -> !key.isBlank())
                .map(key -> new Result(id, "", Pgp.encrypt(secret, key)))
                .orElseGet(() -> new Result(id, secret, ""));
    }
}
