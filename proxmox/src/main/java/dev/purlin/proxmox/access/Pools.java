package dev.purlin.proxmox.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.ProviderException;
import dev.purlin.proxmox.client.Codec;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Section;
import dev.purlin.proxmox.client.Sections;
import java.util.Comparator;
import java.util.Optional;

final class Pools extends Sections<Pool> {
    private static final Section<Pool> SECTION = Section.of(Pool.class, "pool", "pools", Section.Trait.BLANKS);

    Pools(Proxmox proxmox) {
        super(proxmox, SECTION);
    }

    /** A nested pool has no URL of its own, so 8.1 moved the name into the parameters. */
    static Endpoint at(Proxmox proxmox, String name) {
        return proxmox.isAtLeast(8, 1) ? proxmox.at("pools").with("poolid", name) : proxmox.at("pools/{}", name);
    }

    static Optional<Pool> find(Proxmox proxmox, String name) {
        return fetch(proxmox, name).map(json -> decode(json, name));
    }

    private static Pool decode(JsonNode json, String name) {
        Pool pool = Codec.decode(json, Pool.class);
        return new Pool(
                name,
                pool.comment(),
                pool.members().stream()
                        .sorted(Comparator.comparing(member -> member.id().orElse("")))
                        .toList());
    }

    private static Optional<JsonNode> fetch(Proxmox proxmox, String name) {
        return at(proxmox, name)
                .find()
                .flatMap(reply -> Loose.items(reply).stream().findFirst());
    }

    static Pool.Found get(Proxmox proxmox, Pool.Get query) {
        return new Pool.Found(
                query.poolId(),
                find(proxmox, query.poolId())
                        .orElseThrow(() -> new ProviderException("there is no pool " + query.poolId())));
    }

    static Pool.All all(Proxmox proxmox) {
        return new Pool.All(
                "pools",
                SECTION.all(proxmox, Pool.class).stream().map(Pool::poolId).toList());
    }

    @Override
    protected Pool decode(JsonNode json, Pool known) {
        return decode(json, known.poolId());
    }

    @Override
    protected Endpoint item(Pool known) {
        return at(proxmox, known.poolId());
    }

    @Override
    protected Optional<JsonNode> fetch(Pool known) {
        return fetch(proxmox, known.poolId());
    }
}
