package dev.purlin.proxmox.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.From;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Unlisted;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

@Doc("A file that the provider uploads from a path, a URL or text. Snippets and backups go over SSH.")
@ImportId(Place.IMPORT_ID)
record UploadedFile(
        @Doc("The node to upload to.") String nodeName,
        @Doc("The datastore that holds the file.") @Replaces String datastoreId,

        @Doc("The type of content; by default it follows from the source's name.")
        @Computed
        @Replaces
        @OneOf({"backup", "iso", "snippets", "vztmpl", "import"})
        Optional<String> contentType,

        @Doc("A file or URL to upload.") @Kept Optional<SourceFile> sourceFile,
        @Doc("Text to upload.") @Kept Optional<SourceRaw> sourceRaw,

        @Doc("The permissions of a snippet or backup, in octal, as in `0700`.") @Kept
        Optional<String> fileMode,

        @Doc("Takes the place of an existing file of the same name instead of failing.") @Kept @Default("true")
        boolean overwrite,

        @Doc("How many seconds the upload may take.") @Kept @Default("1800") @Range(min = 1)
        int timeoutUpload,

        @Doc("How snippets and backups travel: `stream` uses sudo where needed, `sftp` the SSH user's own rights.")
        @Kept
        @Default("stream")
        @OneOf({"stream", "sftp"})
        String uploadMode,

        @Doc("The file's name.") @Output(stable = true) Optional<String> fileName,
        @Doc("The size in bytes.") @Output Optional<Long> fileSize,

        @Doc("When `sourceFile` was last modified, as of the upload.") @Output
        Optional<String> fileModificationDate,

        @Doc("The version of `sourceFile` that was uploaded: a URL's ETag, or a file's time and size.") @Output
        Optional<String> fileTag,

        @Unlisted @Output(optional = true) @From("sourceFile")
        Optional<String> sourceCrc,

        @Unlisted Optional<Boolean> outdated)
        implements Checked {

    record SourceFile(
            @Doc("A path on this machine, or an HTTP or HTTPS URL.")
            String path,

            @Doc("The name on the datastore; by default the source's.")
            Optional<String> fileName,

            @Doc("The SHA-256 checksum that the source must have.")
            Optional<String> checksum,

            @Doc("Switching this, either way, uploads the file again.") @Default("false")
            boolean changed,

            @Doc("Skips the check of the URL's certificate.") @Default("false")
            boolean insecure,

            @Doc("The oldest TLS version to accept from the URL; by default 1.3.") @OneOf({"1.0", "1.1", "1.2", "1.3"})
            Optional<String> minTls)
            implements Checked {

        @Override
        public void check(Problems problems) {
            if (!checksum.orElse("").matches("|\\p{XDigit}{64}")) {
                problems.add("checksum", "must be a SHA-256 checksum of 64 hexadecimal digits");
            }
        }

        boolean isUrl() {
            return path.startsWith("http://") || path.startsWith("https://");
        }

        String ownName() {
            return isUrl()
                    ? Origin.fileName(path)
                    : path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
        }
    }

    record SourceRaw(
            @Doc("The content.") String data,
            @Doc("The name on the datastore.") String fileName,

            @Doc("Pads the content with spaces to this many bytes.") @Default("0") @Range(min = 0, max = 1 << 26)
            int resize)
            implements Checked {

        @Override
        public void check(Problems problems) {
            if (resize > 0 && data.getBytes(UTF_8).length > resize) {
                problems.add("resize", "is less than the size of data; raise it or leave it out", "data");
            }
        }

        byte[] bytes() {
            return (data + " ".repeat(Math.max(0, resize - data.getBytes(UTF_8).length))).getBytes(UTF_8);
        }
    }

    @Override
    public void check(Problems problems) {
        problems.atMostOne("sourceFile", "sourceRaw");
        if (!fileMode.orElse("").matches("0*[0-7]{0,4}")) {
            problems.add("fileMode", "must be permissions in octal, as in 0700");
        }
    }

    /** An imported file has none. */
    boolean hasSource() {
        return sourceFile.isPresent() || sourceRaw.isPresent();
    }

    /** The content type that is given, else the one that the source's name suggests, else empty. */
    String content() {
        return contentType
                .or(() -> Stream.of(sourceFile.map(SourceFile::ownName).orElse(""), givenName())
                        .flatMap(UploadedFile::suggested)
                        .findFirst())
                .orElse("");
    }

    private static Stream<String> suggested(String name) {
        return name.matches("(?i).*\\.ya?ml")
                ? Stream.of("snippets")
                : Stream.of("iso", "vztmpl", "import").filter(content -> FileName.fits(content, name));
    }

    boolean needsSsh() {
        return Set.of("snippets", "backup").contains(content());
    }

    /** The name that the file gets on the datastore. */
    String name() {
        return needsSsh() ? givenName() : FileName.stored(givenName());
    }

    OptionalInt mode() {
        return fileMode.stream()
                .filter(text -> !text.isEmpty())
                .mapToInt(text -> Integer.parseInt(text, 8))
                .findFirst();
    }

    private String givenName() {
        return sourceRaw
                .map(SourceRaw::fileName)
                .or(() -> sourceFile.map(
                        file -> file.fileName().filter(name -> !name.isEmpty()).orElse(file.ownName())))
                .orElse("");
    }
}
