package dev.purlin.proxmox.acme;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.ProviderException;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.PropertyString;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The ACME settings in a node's configuration: {@code acme} for the account and plain domains, and numbered keys. */
record NodeDomains(String account, Set<AcmeCertificate.Domain> domains) {
    static final int SLOTS = 6;

    private static final String MAIN = "acme";
    private static final List<String> NUMBERED =
            IntStream.range(0, SLOTS).mapToObj(slot -> "acmedomain" + slot).toList();

    static NodeDomains in(JsonNode config) {
        PropertyString main = PropertyString.parse(config.path(MAIN), "");
        var domains = new LinkedHashSet<AcmeCertificate.Domain>();
        Loose.list(main.get("domains").orElse(""))
                .forEach(name -> domains.add(new AcmeCertificate.Domain(name, Optional.empty(), Optional.empty())));
        NUMBERED.stream()
                .filter(config::has)
                .forEach(key -> domains.add(
                        PropertyString.parse(config.path(key), "domain").as(AcmeCertificate.Domain.class)));
        return new NodeDomains(main.get("account").orElse("default"), domains);
    }

    /** The parameters that unset all of these settings. */
    static Params cleared() {
        Params params = Params.none().unset(MAIN);
        NUMBERED.forEach(params::unset);
        return params;
    }

    /** The parameters that bring the settings back to what this reply showed. */
    static Params restoring(JsonNode config) {
        Params params = cleared();
        List.copyOf(params.unsetNames()).forEach(key -> params.set(key, Loose.text(config.path(key))));
        return params;
    }

    Params params() {
        String plain = domains.stream()
                .filter(AcmeCertificate.Domain::isPlain)
                .map(AcmeCertificate.Domain::domain)
                .collect(Collectors.joining(";"));
        Params params = cleared()
                .set(MAIN, PropertyString.empty().set("account", account).set("domains", plain));
        Iterator<String> free = NUMBERED.iterator();
        for (AcmeCertificate.Domain domain : domains) {
            if (!domain.isPlain()) {
                if (!free.hasNext()) {
                    throw new ProviderException("with those added outside Pulumi, more than " + SLOTS
                            + " domains have a plugin; run `pulumi up --refresh` to remove them");
                }
                params.set(free.next(), PropertyString.of(domain));
            }
        }
        return params;
    }
}
