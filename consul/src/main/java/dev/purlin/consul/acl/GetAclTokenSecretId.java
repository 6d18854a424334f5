package dev.purlin.consul.acl;

import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Tenancy;
import dev.purlin.kit.Operation;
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

            @Doc("The secret; empty if `pgpKey` is set, or if Consul hides it.") @Secret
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
            // Previews often run with a token that only reads, and not every engine tells a function that it previews.
            Operation.warn("Consul hides the secret of " + id
                    + ", so it is empty here; deploy with a token that has acl:write");
            return new Result(id, "", "");
        }
        consul.secret(secret);
        return query.pgpKey()
                .filter(key -> !key.isBlank())
                .map(key -> new Result(id, "", Pgp.encrypt(secret, key)))
                .orElseGet(() -> new Result(id, secret, ""));
    }
}
