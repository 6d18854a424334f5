package dev.purlin.simulator.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Digest;
import dev.purlin.simulator.core.Upload;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an upload as it streams in. Like pveproxy, it knows a few parts, in one order, with the file last. */
final class Multipart {
    private static final int BLOCK = 64 * 1024;
    private static final List<String> ORDER = List.of("content", "checksum-algorithm", "checksum", "filename");
    private static final Pattern DISPOSITION =
            Pattern.compile("Content-Disposition: form-data; name=\"([^\"]*)\"(?:; filename=\"(.*)\")?");

    private final RequestReader reader;
    private final String boundary;

    Multipart(RequestReader reader, String contentType) {
        this.reader = reader;
        boundary = "--" + contentType.replaceFirst(".*boundary=([^;\\s]*).*", "$1");
    }

    /** Adds the plain parts and the file's name to the parameters. */
    Upload read(ObjectNode parameters) throws IOException {
        int earliest = 0;
        while (true) {
            refuseIf(!reader.line().equals(boundary), "upload without a file, or with another boundary");
            Matcher part = DISPOSITION.matcher(reader.line());
            refuseIf(!part.matches(), "a part must begin with Content-Disposition");
            String name = part.group(1);
            refuseIf(ORDER.indexOf(name) < earliest, "unexpected part '" + name + "'");
            earliest = ORDER.indexOf(name) + 1;
            String header = reader.line();
            while (!header.isEmpty()) {
                header = reader.line();
            }
            if (part.group(2) != null) {
                refuseIf(!name.equals("filename"), "wrong field name for file upload, expected 'filename'");
                String filename = new String(part.group(2).getBytes(StandardCharsets.ISO_8859_1), UTF_8);
                parameters.put(name, filename);
                return file(filename, parameters.path("checksum-algorithm").asText());
            }
            parameters.put(name, reader.line());
        }
    }

    private Upload file(String filename, String algorithm) throws IOException {
        MessageDigest checksum = Digest.algorithm(
                algorithm.matches("md5|sha(1|224|256|384|512)") ? algorithm.replace("sha", "SHA-") : "SHA-256");
        String closing = "\r\n" + boundary;
        var head = new StringBuilder();
        long size = 0;
        String held = "";
        int end = -1;
        while (end < 0) {
            String block = reader.block(BLOCK);
            refuseIf(block.isEmpty(), "upload without a closing boundary");
            held += block;
            end = held.indexOf(closing);
            int certain = end < 0 ? Math.max(0, held.length() - closing.length()) : end;
            checksum.update(held.getBytes(StandardCharsets.ISO_8859_1), 0, certain);
            head.append(held, 0, Math.min(certain, BLOCK - head.length()));
            size += certain;
            held = held.substring(certain);
        }
        refuseIf(!(held + reader.block(BLOCK)).startsWith(closing + "--"), "the file must be the last part");
        return new Upload(filename, size, HexFormat.of().formatHex(checksum.digest()), head.toString());
    }

    private static void refuseIf(boolean condition, String text) {
        RequestReader.refuseIf(condition, 500, text);
    }
}
