package dev.purlin.proxmox.file;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Problems;
import dev.purlin.kit.ProviderException;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

final class DownloadedFiles extends StoredFiles<DownloadedFile> {
    DownloadedFiles(Proxmox proxmox) {
        super(proxmox, DownloadedFile.class, "size", "overwriteUnmanaged");
    }

    @Override
    public void review(Optional<DownloadedFile> recorded, DownloadedFile declared, Problems problems) {
        if (declared.url().isEmpty()
                && recorded.filter(old -> old.url().isEmpty()
                                && old.pull().nodeName().equals(declared.pull().nodeName()))
                        .isEmpty()) {
            problems.add("url", "is empty; give the URL to download");
        }
    }

    @Override
    public Set<String> replaces(DownloadedFile recorded, DownloadedFile declared) {
        boolean renamed = declared.pull()
                .isRenamed(
                        recorded.named(FileName.inUrl(recorded.url())), declared.named(FileName.inUrl(declared.url())));
        return renamed ? Set.of("url") : Set.of();
    }

    @Override
    Place place(DownloadedFile file) {
        String name = file.pull()
                .fileName()
                .map(FileName::stored)
                .orElseGet(() -> file.named(metadata(file).path("filename").asText()));
        FileName.misfit(file.contentType(), name).ifPresent(misfit -> {
            throw new ProviderException("the URL names the file \"" + name + "\"; set fileName, which " + misfit);
        });
        return new Place(file.pull().nodeName(), file.pull().datastoreId(), file.contentType(), name);
    }

    @Override
    Optional<Place> foreseen(DownloadedFile file) {
        return file.pull()
                .fileName()
                .filter(name -> !name.isEmpty())
                .map(name -> new Place(
                        file.pull().nodeName(), file.pull().datastoreId(), file.contentType(), FileName.stored(name)));
    }

    @Override
    DownloadedFile transfer(Optional<DownloadedFile> recorded, DownloadedFile file, Place place) {
        Datastore datastore = Datastore.of(proxmox, place);
        if (datastore.size(place).isPresent()) {
            // The old file has to go first, so a dead URL must show before that.
            metadata(file);
        }
        Params params = file.source()
                .set("content", place.content())
                .set("filename", place.name())
                .set("verify-certificates", file.verify());
        file.pull().run(proxmox, place, "download", datastore.at("download-url"), params);
        return file;
    }

    /** An imported file is taken to have come from the first URL that the program gives. */
    @Override
    boolean needsTransfer(DownloadedFile recorded, DownloadedFile declared) {
        Params before = recorded.source();
        Params now = declared.source();
        boolean changed = !before.get("url").equals(now.get("url"))
                || !before.get("compression").equals(now.get("compression"))
                || (now.get("checksum").isPresent() && !before.get("checksum").equals(now.get("checksum")));
        return declared.pull().renews(recorded.pull())
                || (changed && !recorded.url().isEmpty());
    }

    @Override
    boolean isOutdated(DownloadedFile file, long size) {
        return !file.url().isEmpty()
                && (file.pull().isOutdated(size) || (file.pull().overwrite() && differsAtSource(file, size)));
    }

    /** A checksum pins the content, and an unpacked file has another size than its source. */
    private boolean differsAtSource(DownloadedFile file, long size) {
        if (file.isUnpacked() || file.source().get("checksum").isPresent()) {
            return false;
        }
        try {
            long offered = Loose.whole(metadata(file).path("size"));
            return offered > 0 && offered != size;
        } catch (ProxmoxException e) {
            Operation.warn("cannot tell whether the file at url has changed: " + e.getMessage()
                    + "; set overwrite to false to stop asking");
            return false;
        }
    }

    private JsonNode metadata(DownloadedFile file) {
        return proxmox.at("nodes/{}/query-url-metadata", file.pull().nodeName())
                .send("GET", Params.of("url", file.url()).set("verify-certificates", file.verify()));
    }

    @Override
    public List<Listed> list() {
        return list(name -> !OciImage.isImage(name), "iso", "vztmpl", "import");
    }
}
