package dev.purlin.proxmox.apt;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.proxmox.client.Proxmox;

@Doc("Reads one APT repository of a node.")
record GetRepository(@Inline Repository.Place place) {
    record Result(
            @Doc("The ID that a resource for it has.") String id,
            @Inline Repository repository) {}

    static Result find(Proxmox proxmox, GetRepository query) {
        Repository.Place place = query.place();
        return new Result(place.id(), new Sources(proxmox, place.node()).require(place));
    }
}
