package dev.purlin.proxmox.node;

import dev.purlin.kit.format.Format;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** PEM text, in which only the content of the blocks counts. */
public final class PemText implements Format {
    private static final Pattern BLOCK =
            Pattern.compile("-----BEGIN (?!EC PARAMETERS)[^-]+-----[^-]*-----END [^-]+-----");

    @Override
    public String canonical(String text) {
        return blocks(text).replaceAll("\\s", "");
    }

    /** The blocks alone, as Proxmox wants them: no remarks, no indentation, no curve parameters. */
    static String blocks(String text) {
        return BLOCK.matcher(text)
                .results()
                .flatMap(block -> block.group().lines())
                .map(line -> line.strip() + "\n")
                .collect(Collectors.joining());
    }
}
