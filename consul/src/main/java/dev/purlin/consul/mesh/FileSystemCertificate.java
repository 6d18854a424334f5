package dev.purlin.consul.mesh;

import dev.purlin.consul.client.Needs;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;

@Doc("A certificate for API gateways that lies on each gateway's disk.")
@ImportId({TypedEntry.IMPORT_ID, TypedEntry.IMPORT_ID_ELSEWHERE})
@Needs("Consul 1.19")
record FileSystemCertificate(
        @Inline TypedEntry.Heading heading,

        @Doc("The file with the certificate.") String certificate,

        @Doc("The file with its key.") String privateKey)
        implements TypedEntry {}
