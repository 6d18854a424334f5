package dev.purlin.consul.mesh;

import dev.purlin.consul.client.Needs;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import java.util.List;
import java.util.Optional;

@Doc("A gateway through which the mesh reaches services outside it.")
@ImportId({TypedEntry.IMPORT_ID, TypedEntry.IMPORT_ID_ELSEWHERE})
@Needs("Consul 1.8")
record TerminatingGateway(
        @Inline TypedEntry.Heading heading,

        @Doc("Those services.") List<Service> services) implements TypedEntry {
    record Service(
            @Doc("The service, or `*` for all.") String name,

            @Doc("Its namespace; by default the entry's.") @Needs("Consul Enterprise")
            Optional<String> namespace,

            @Doc("The file on the gateway with the service's authority, which turns TLS on.") @Wire("CAFile")
            Optional<String> caFile,

            @Doc("The file with the gateway's client certificate.")
            Optional<String> certFile,

            @Doc("The file with its key.") Optional<String> keyFile,

            @Doc("The TLS server name.") @Wire("SNI") Optional<String> sni,

            @Doc("Leaves the Host header as the caller sent it.") @Needs("Consul 1.18")
            Optional<Boolean> disableAutoHostRewrite)
            implements Checked {
        @Override
        public void check(Problems problems) {
            if (Rules.isSet(certFile) != Rules.isSet(keyFile) || (Rules.isSet(certFile) && !Rules.isSet(caFile))) {
                problems.add("certFile", "must be set together with keyFile and caFile", "keyFile", "caFile");
            }
        }
    }
}
