package dev.purlin.proxmox.file;

import dev.purlin.kit.Listed;
import dev.purlin.kit.Problems;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import java.util.List;
import java.util.Optional;
import java.util.Set;

final class OciImages extends StoredFiles<OciImage> {
    private static final String CONTENT = "vztmpl";

    OciImages(Proxmox proxmox) {
        super(proxmox, OciImage.class, "size", "overwriteUnmanaged");
    }

    @Override
    public void review(Optional<OciImage> recorded, OciImage declared, Problems problems) {
        if (declared.reference().isEmpty()
                && recorded.filter(old -> old.reference().isEmpty()
                                && old.pull().nodeName().equals(declared.pull().nodeName()))
                        .isEmpty()) {
            problems.add("reference", "is empty; give the image to pull");
        }
    }

    @Override
    public Set<String> replaces(OciImage recorded, OciImage declared) {
        return declared.pull().isRenamed(recorded.defaultName(), declared.defaultName())
                ? Set.of("reference")
                : Set.of();
    }

    @Override
    Place place(OciImage image) {
        Pull pull = image.pull();
        return new Place(
                pull.nodeName(),
                pull.datastoreId(),
                CONTENT,
                pull.fileName().map(FileName::stored).orElse(image.defaultName()));
    }

    @Override
    OciImage transfer(Optional<OciImage> recorded, OciImage image, Place place) {
        // Proxmox adds the ending itself.
        String stem = place.name().substring(0, place.name().length() - OciImage.ENDING.length());
        Endpoint call = Datastore.of(proxmox, place).at("oci-registry-pull").since("9.1");
        image.pull()
                .run(
                        proxmox,
                        place,
                        "ociregistrypull",
                        call,
                        Params.of("reference", image.reference()).set("filename", stem));
        return image;
    }

    @Override
    boolean needsTransfer(OciImage recorded, OciImage declared) {
        return declared.pull().renews(recorded.pull())
                || !(recorded.reference().isEmpty() || recorded.reference().equals(declared.reference()));
    }

    @Override
    boolean isOutdated(OciImage image, long size) {
        return !image.reference().isEmpty() && image.pull().isOutdated(size);
    }

    @Override
    public Ref<OciImage> locate(Ref<OciImage> given) {
        if (!given.id().contains(":" + CONTENT + "/") || !OciImage.isImage(given.id())) {
            throw new ProviderException("the ID must look like pve1/local:vztmpl/alpine_3.22.tar");
        }
        return super.locate(given);
    }

    @Override
    public List<Listed> list() {
        return list(OciImage::isImage, CONTENT);
    }
}
