package dev.purlin.proxmox.file;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Kept;

@Doc("An image from an OCI registry, stored as a container template. It needs Proxmox VE 9.1.")
@ImportId("<nodeName>/<datastoreId>:vztmpl/<fileName>")
record OciImage(
        @Doc("The image with its tag, as in `docker.io/library/alpine:3.22`.") @Kept
        String reference,

        @Inline Pull pull)
        implements Checked {
    static final String ENDING = ".tar";

    static boolean isImage(String fileName) {
        return fileName.endsWith(ENDING);
    }

    @Override
    public void check(Problems problems) {
        // An import cannot learn the reference and leaves it empty.
        if (!reference.matches("|([a-zA-Z\\d.-]+(:\\d+)?/)?[a-z\\d][a-z\\d._/-]*:\\w[\\w.-]{0,127}")) {
            problems.add("reference", "must be an image and a tag, as in docker.io/library/alpine:3.22");
        }
        if (pull.fileName().filter(name -> !name.isEmpty() && !isImage(name)).isPresent()) {
            problems.add("fileName", "must end in " + ENDING);
        }
    }

    String defaultName() {
        return FileName.stored(reference) + ENDING;
    }
}
