package dev.purlin.simulator.content;

import dev.purlin.simulator.storage.Volume;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A type of content that is a plain file, with its folder and the names that Proxmox lists there. */
enum Kind {
    ISO("template/iso", "[^/]+\\.(?i:iso|img)"),
    VZTMPL("template/cache", "[^/]+\\.(?i:tar(\\.(gz|xz|zst|bz2))?)"),
    IMPORT("import", "[\\w.+=-]+\\.(ova|ovf|qcow2|raw|vmdk)"),
    BACKUP("dump", "[^/]+\\.(tgz|(tar|vma)(\\.(gz|lzo|zst|bz2))?)"),
    SNIPPETS("snippets", "[^/.][^/]*");

    private static final Pattern DUMP = Pattern.compile("vzdump-(?:openvz|lxc|qemu)-(\\d{3,9})-.+");

    final String folder;
    private final String names;

    Kind(String folder, String names) {
        this.folder = folder;
        this.names = names;
    }

    static Optional<Kind> of(String content) {
        return Stream.of(values())
                .filter(kind -> kind.content().equals(content))
                .findFirst();
    }

    String content() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean accepts(String file) {
        return file.matches(names);
    }

    Volume volume(String node, String storage, String file, long size) {
        String extension = file.substring(file.lastIndexOf('.') + 1);
        String format = switch (this) {
            case ISO -> "iso";
            case VZTMPL -> extension.equals("tar") ? extension : "t" + extension;
            case IMPORT -> extension;
            case BACKUP -> file.replaceFirst(".*\\.(tgz|tar|vma)", "$1");
            case SNIPPETS -> "snippet";
        };
        Matcher dump = DUMP.matcher(file);
        int owner = this == BACKUP && dump.matches() ? Integer.parseInt(dump.group(1)) : 0;
        return new Volume(node, storage, content() + "/" + file, content(), format, size, owner);
    }
}
