package dev.purlin.consul.mesh;

import dev.purlin.consul.client.Needs;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Secret;

@Doc("A certificate for API gateways that Consul holds.")
@ImportId({TypedEntry.IMPORT_ID, TypedEntry.IMPORT_ID_ELSEWHERE})
@Needs("Consul 1.15")
record InlineCertificate(
        @Inline TypedEntry.Heading heading,

        @Doc("The certificate, in PEM.") String certificate,

        @Doc("Its key, in PEM.") @Secret String privateKey)
        implements TypedEntry {}
