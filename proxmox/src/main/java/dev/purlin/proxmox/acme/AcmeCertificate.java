package dev.purlin.proxmox.acme;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.From;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Required;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.guest.DnsName;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Doc("The certificate of a node's web interface and API, ordered by ACME. Proxmox renews it by itself.")
@ImportId("<nodeName>")
record AcmeCertificate(
        @Doc("The node.") @Key @Replaces String nodeName,

        @Doc("The name of the ACME account.") @As(PropertyString.Part.class)
        String account,

        @Doc("The names to certify. At most six can have a plugin.") @Required
        Set<Domain> domains,

        @Doc("Whether to replace a custom certificate that the node has, and to order anew on every update.")
        @Kept
        @Default("false")
        @Present
        boolean force,

        @Inline Issued issued)
        implements Checked {

    record Domain(
            @Doc("The name.") @Key @As(DnsName.class) String domain,

            @Doc("The DNS plugin that meets the challenge. Without one the node answers it on port 80.")
            @As(PropertyString.Part.class)
            Optional<String> plugin,

            @Doc("The domain that the DNS challenge is delegated to.") @As(PropertyString.Part.class)
            Optional<String> alias) {

        /** Such a domain needs none of the numbered keys of the node's configuration. */
        boolean isPlain() {
            return plugin.orElse("").isEmpty() && alias.orElse("").isEmpty();
        }
    }

    record Issued(
            @Doc("The certificate, in PEM.") @Output @From("domains")
            Optional<String> certificate,

            @Doc("Its SHA-256 fingerprint.") @Output Optional<String> fingerprint,
            @Doc("Its issuer.") @Output Optional<String> issuer,
            @Doc("Its subject.") @Output @From("domains") Optional<String> subject,

            @Doc("The start of its validity, in RFC 3339.") @Output
            Optional<String> notBefore,

            @Doc("The end of its validity, in RFC 3339.") @Output
            Optional<String> notAfter,

            @Doc("The names that it certifies.") @Output @From("domains")
            List<String> subjectAlternativeNames) {

        static Issued of(JsonNode info) {
            return new Issued(
                    Loose.text(info.path("pem")),
                    Loose.text(info.path("fingerprint")),
                    Loose.text(info.path("issuer")),
                    Loose.text(info.path("subject")),
                    instant(info.path("notbefore")),
                    instant(info.path("notafter")),
                    Loose.list(info.path("san")));
        }

        private static Optional<String> instant(JsonNode seconds) {
            return Loose.text(seconds)
                    .map(unused -> Instant.ofEpochSecond(Loose.whole(seconds)).toString());
        }

        boolean covers(Domain domain) {
            return subjectAlternativeNames.stream().anyMatch(domain.domain()::equalsIgnoreCase);
        }
    }

    @Override
    public void check(Problems problems) {
        if (domains.isEmpty()) {
            problems.add("domains", "must name at least one domain");
        }
        if (domains.stream().filter(domain -> !domain.isPlain()).count() > NodeDomains.SLOTS) {
            problems.add("domains", "may have at most " + NodeDomains.SLOTS + " with a plugin or an alias");
        }
    }
}
