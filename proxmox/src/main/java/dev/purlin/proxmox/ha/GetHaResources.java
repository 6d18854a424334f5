package dev.purlin.proxmox.ha;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Proxmox;
import java.util.List;
import java.util.Optional;

@Doc("Lists the guests that are under high availability.")
record GetHaResources(
        @Doc("Lists only this kind of guest.") @OneOf({"vm", "ct"})
        Optional<String> type) {

    record Result(
            @Doc("`haresources`, followed by a colon and `type` if that is set.")
            String id,

            @Doc("The guests, such as `vm:100`, sorted.") List<String> resourceIds) {}

    static Result find(Proxmox proxmox, GetHaResources query) {
        String type = query.type().orElse("");
        return new Result(
                type.isEmpty() ? "haresources" : "haresources:" + type,
                HaResource.SECTION.entries(proxmox, Value.empty()).stream()
                        .map(HaResource.SECTION::nameIn)
                        .filter(id -> id.startsWith(type))
                        .toList());
    }
}
