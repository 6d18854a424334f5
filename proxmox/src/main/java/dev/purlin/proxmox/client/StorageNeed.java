package dev.purlin.proxmox.client;

import dev.purlin.kit.Need;
import dev.purlin.kit.request.RequestFailure;
import java.util.List;
import java.util.Optional;

/** A storage that a node has, and that takes this content. */
public record StorageNeed(Proxmox proxmox, String node, String storage, String content, String property)
        implements Need {
    @Override
    public Optional<String> lack() {
        try {
            List<String> taken = Loose.list(proxmox.at("nodes/{}/storage/{}/status", node, storage)
                    .get()
                    .path("content"));
            return taken.contains(content)
                    ? Optional.empty()
                    : Optional.of("needs the datastore " + storage + ", which takes only " + String.join(", ", taken)
                            + "; add " + content + " to its content types, or choose another");
        } catch (ProxmoxException e) {
            if (e.fate() != RequestFailure.Fate.REFUSED || e.is(ProxmoxException.Kind.UNAUTHENTICATED)) {
                throw e;
            }
            return Optional.of("needs the datastore " + storage + " on " + node + ": " + e.said())
                    .filter(lack -> !e.is(ProxmoxException.Kind.DENIED));
        }
    }
}
