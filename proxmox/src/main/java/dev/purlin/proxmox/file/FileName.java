package dev.purlin.proxmox.file;

import dev.purlin.kit.format.Format;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The name of a file that arrives through the API, which replaces most punctuation. */
public final class FileName implements Format {
    private static final Map<String, List<String>> ENDINGS = Map.of(
            "iso", List.of(".iso", ".img"),
            "vztmpl", List.of(".tar", ".tar.gz", ".tar.xz", ".tar.zst", ".tar.bz2"),
            "import", List.of(".qcow2", ".raw", ".vmdk", ".ova"),
            "backup", List.of(".tgz", ".tar", ".vma", ".gz", ".lzo", ".zst", ".bz2"));

    @Override
    public String canonical(String text) {
        return stored(text);
    }

    static String stored(String name) {
        return name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1)
                .replaceAll("[^\\w.-]", "_");
    }

    /** The last part of a URL's path, still encoded. */
    static String inUrl(String url) {
        String path = url.replaceFirst("(?s)[?#].*", "");
        return path.substring(path.lastIndexOf('/') + 1);
    }

    static boolean fits(String content, String name) {
        return ENDINGS.getOrDefault(content, List.of("")).stream().anyMatch(name.toLowerCase(Locale.ROOT)::endsWith);
    }

    /** What is wrong with the name's ending, in words that follow a property's name. */
    static Optional<String> misfit(String content, String name) {
        return fits(content, name)
                ? Optional.empty()
                : Optional.of("must end in one of " + String.join(", ", ENDINGS.getOrDefault(content, List.of()))
                        + " for the content type " + content);
    }
}
