package dev.purlin.proxmox.file;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.proxmox.client.Params;
import java.util.Optional;

@Doc("A file that a node downloads from a URL: an ISO image, a container template or a disk image to import.")
@ImportId(Place.IMPORT_ID)
@Present
record DownloadedFile(
        @Doc("The type of content.") @Key @Replaces @OneOf({"iso", "vztmpl", "import"})
        String contentType,

        @Doc("Where the file comes from, over HTTP or HTTPS.") @Kept
        String url,

        @Doc("The checksum that the download must have.") @Kept
        Optional<String> checksum,

        @Doc("How the checksum is computed.") @Kept @OneOf({"md5", "sha1", "sha224", "sha256", "sha384", "sha512"})
        Optional<String> checksumAlgorithm,

        @Doc("Unpacks the download; Proxmox does this for the content type `iso` alone.")
        @Kept
        @OneOf({"gz", "lzo", "zst", "bz2"})
        Optional<String> decompressionAlgorithm,

        @Doc("Checks the certificate of the URL's server.") @Kept @Default("true")
        boolean verify,

        @Inline Pull pull)
        implements Checked {

    @Override
    public void check(Problems problems) {
        // An import cannot learn the URL and leaves it empty.
        if (!url.matches("|https?://\\S+")) {
            problems.add("url", "must start with http:// or https:// and hold no space");
        }
        if (checksum.orElse("").isEmpty() != checksumAlgorithm.orElse("").isEmpty()) {
            problems.add("checksum", "and checksumAlgorithm must be set together", "checksumAlgorithm");
        }
        pull.fileName()
                .filter(name -> !name.isEmpty())
                .flatMap(name -> FileName.misfit(contentType, name))
                .ifPresent(misfit -> problems.add("fileName", misfit, "contentType"));
    }

    /** The parameters that decide the content. */
    Params source() {
        return Params.of("url", url)
                .set("checksum", checksum.filter(text -> !text.isEmpty()))
                .set("checksum-algorithm", checksumAlgorithm.filter(text -> !text.isEmpty()))
                .set("compression", decompressionAlgorithm.filter(text -> !text.isEmpty()));
    }

    boolean isUnpacked() {
        return source().get("compression").isPresent();
    }

    /** The name that the URL suggests. */
    String named(String suggested) {
        String name = FileName.stored(suggested);
        return isUnpacked() ? name.replaceFirst("\\.(gz|lzo|zst|bz2)$", "") : name;
    }
}
