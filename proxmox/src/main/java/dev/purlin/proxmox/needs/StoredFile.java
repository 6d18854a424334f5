package dev.purlin.proxmox.needs;

import dev.purlin.kit.Address;
import dev.purlin.kit.Lack;
import dev.purlin.kit.Look;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file or a volume, such as {@code local:iso/debian.iso}, as one node sees it. */
public record StoredFile(Proxmox proxmox, String node, String id) {
    private static final Pattern FILE = Pattern.compile("[^:]+:(iso|vztmpl|import|snippets|backup)/.+");

    /** What a resource that stores it provides. */
    public static Address named(String id) {
        return Address.of("stored file", id);
    }

    /** Provided instead while the file's name is not known; the storage's may be empty too. */
    public static Address anyOn(String storage) {
        return Address.of("some file on", storage);
    }

    public Storage storage() {
        return Storage.of(proxmox, node, id);
    }

    public String content() {
        Matcher file = FILE.matcher(id);
        return file.matches() ? file.group(1) : "images";
    }

    public Optional<Lack> lack(Look look) {
        Storage storage = storage();
        if (storage.status(look).filter(row -> Loose.flag(row.path("enabled"))).isEmpty()) {
            return storage.lack(look, "");
        }
        // A disk inside an appliance is listed under the appliance's name.
        String file = id.replaceFirst("(?<=\\.ova)/.*", "");
        List<String> listed = look.once(
                content() + " on " + storage.id() + " of " + node,
                () -> at("content")
                        .with("content", content())
                        .get()
                        .valueStream()
                        .map(entry -> entry.path("volid").asText())
                        .toList());
        boolean missing = !listed.contains(file)
                && !look.awaits(named(file), anyOn(storage.id()), anyOn(""), Storage.named(storage.id()))
                && (!content().matches("images|snippets")
                        || storage.privilege("Datastore.Allocate").isHeld(look))
                && look.once(file + " on " + node, () -> at("content", file).find())
                        .isEmpty();
        return Optional.of(Lack.of("names " + id + ", which " + node + " does not have")
                        .among(id, listed))
                .filter(lack -> missing);
    }

    /** Empty if the caller may not see it. */
    public Optional<Long> size() {
        try {
            return at("content", id).find().map(volume -> Loose.whole(volume.path("size")));
        } catch (ProxmoxException e) {
            return Optional.empty();
        }
    }

    private Endpoint at(Object... names) {
        return proxmox.at("nodes/{}/storage/{}", node, storage().id()).at(names);
    }
}
