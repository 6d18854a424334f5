package dev.purlin.proxmox.file;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Address;
import dev.purlin.kit.Need;
import dev.purlin.kit.ProviderException;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Task;
import dev.purlin.proxmox.needs.Storage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/** One datastore as one node sees it. */
record Datastore(Proxmox proxmox, String node, String id) {
    private static final Duration DELETE_TIMEOUT = Duration.ofMinutes(10);

    static Datastore of(Proxmox proxmox, Place place) {
        return new Datastore(proxmox, place.node(), place.datastore());
    }

    /** Each active datastore that takes this content; a shared one appears once. */
    static List<Datastore> holding(Proxmox proxmox, String content) {
        var found = new ArrayList<Datastore>();
        var shared = new HashSet<String>();
        for (String node : proxmox.onlineNodes()) {
            for (JsonNode status : proxmox.at("nodes/{}/storage", node)
                    .with("content", content)
                    .get()) {
                String id = status.path("storage").asText();
                if (Loose.flag(status.path("active")) && (!Loose.flag(status.path("shared")) || shared.add(id))) {
                    found.add(new Datastore(proxmox, node, id));
                }
            }
        }
        return found;
    }

    Endpoint at(Object... names) {
        return proxmox.at("nodes/{}/storage/{}", node, id).at(names);
    }

    List<Entry> entries(Optional<String> content) {
        return at("content")
                .with("content", content)
                .get()
                .valueStream()
                .map(Entry::of)
                .toList();
    }

    /** The file's size, or empty if it is proven not to be there. */
    Optional<Long> size(Place place) {
        return size(place, Optional.empty());
    }

    /** Only the list has true sizes. For a file that it hides, the recorded one is better than qemu-img's rounded one. */
    Optional<Long> size(Place place, Optional<Long> recorded) {
        Optional<Long> listed = Endpoint.unlessMissing(() -> entries(Optional.of(place.content()))).stream()
                .flatMap(List::stream)
                .filter(entry -> entry.id().equals(place.id()))
                .map(Entry::fileSize)
                .findFirst();
        // The list silently leaves out what the user may not see, and content that the datastore no longer takes.
        return listed.or(() ->
                at("content", place.id()).find().map(volume -> recorded.orElse(Loose.whole(volume.path("size")))));
    }

    void delete(Place place) {
        if (size(place).isPresent()) {
            new Task(proxmox, at("content", place.id()).send("DELETE", Params.none()))
                    .await("deleting " + place, DELETE_TIMEOUT);
        }
    }

    boolean isShared() {
        return Loose.flag(at("status").get().path("shared"));
    }

    Need taking(String content) {
        return Need.of("datastoreId", look -> new Storage(proxmox, node, id).lack(look, content));
    }

    /** A file on a shared datastore is the same one on every node. Asking the cluster keeps a node that is down out of it. */
    Address address(Place place) {
        boolean shared = proxmox.once("storages", () -> proxmox.at("storage").get())
                .valueStream()
                .anyMatch(storage -> storage.path("storage").asText().equals(id) && Loose.flag(storage.path("shared")));
        return Address.of("file", shared ? "" : node, place.id());
    }

    /** Where the node keeps a snippet or a backup. */
    String path(Place place) {
        JsonNode config = proxmox.at("storage/{}", id).get();
        String base = Loose.text(config.path("path"))
                .orElseThrow(() -> new ProviderException(
                        "the datastore " + id + " is not a folder on the node; choose another datastoreId"));
        String usual = place.content().equals("backup") ? "dump" : place.content();
        String folder = PropertyString.parse(config.path("content-dirs"), "")
                .get(place.content())
                .orElse(usual);
        return base + "/" + folder + "/" + place.name();
    }
}
