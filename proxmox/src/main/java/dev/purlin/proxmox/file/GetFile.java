package dev.purlin.proxmox.file;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.proxmox.client.Proxmox;
import java.util.Optional;

@Doc("Finds a file on a datastore by its name.")
record GetFile(
        @Doc("The node to ask.") String nodeName,
        @Doc("The datastore.") String datastoreId,

        @Doc("The type of content.") @OneOf({"backup", "images", "import", "iso", "rootdir", "snippets", "vztmpl"})
        String contentType,

        @Doc("The file's name.") String fileName) {

    static Entry find(Proxmox proxmox, GetFile query) {
        return new Datastore(proxmox, query.nodeName, query.datastoreId)
                .entries(Optional.of(query.contentType)).stream()
                        .filter(entry -> entry.fileName().equals(query.fileName))
                        .findFirst()
                        .orElseThrow(() -> new ProviderException("there is no file "
                                + new Place(query.nodeName, query.datastoreId, query.contentType, query.fileName)));
    }
}
