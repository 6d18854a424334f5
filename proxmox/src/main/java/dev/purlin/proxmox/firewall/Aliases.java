package dev.purlin.proxmox.firewall;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import java.util.Optional;

/** The lifecycle of an {@link Alias}. All of it is in the index. */
final class Aliases extends Entries<Alias> {
    Aliases(Proxmox proxmox) {
        super(proxmox, "alias", "aliases", "name");
    }

    @Override
    Params adding(Alias declared) {
        return super.adding(declared).set("name", declared.name()).set("cidr", declared.cidr());
    }

    @Override
    Optional<Alias> load(Scope scope, JsonNode entry) {
        return Optional.of(scope.decode(entry, Alias.class));
    }

    @Override
    boolean differs(JsonNode entry, Alias wanted) {
        var network = new Spellings.Network();
        return super.differs(entry, wanted)
                || !network.canonical(entry.path("cidr").asText()).equals(network.canonical(wanted.cidr()));
    }

    /** An update replaces the whole alias, and takes the name's case from the path. */
    @Override
    void save(Scope scope, JsonNode entry, Alias wanted) {
        index(scope)
                .at(nameIn(entry))
                .sendOnce(
                        "PUT",
                        adding(wanted)
                                .without("name")
                                .set("rename", wanted.name())
                                .guardedBy(entry));
    }

    @Override
    void delete(Alias known) {
        entry(known.scope(), known.name())
                .ifPresent(entry -> item(known.scope(), nameIn(entry))
                        .sendOnce("DELETE", Params.none().guardedBy(entry)));
    }
}
