package dev.purlin.proxmox.guest;

import dev.purlin.kit.format.Format;
import dev.purlin.kit.text.TextFiles;
import java.util.List;

/** Public SSH keys as a program reads them from files: one to a line, perhaps after a byte-order mark. */
public final class SshKeys implements Format {
    @Override
    public String canonical(String text) {
        return String.join("\n", lines(List.of(text)));
    }

    /** The keys alone. */
    public static List<String> lines(List<String> texts) {
        return texts.stream()
                .flatMap(String::lines)
                .map(line -> TextFiles.withoutMark(line).strip())
                .filter(line -> !line.isEmpty())
                .toList();
    }
}
