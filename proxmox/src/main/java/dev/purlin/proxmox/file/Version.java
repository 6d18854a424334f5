package dev.purlin.proxmox.file;

import dev.purlin.kit.shape.Records;
import java.util.Optional;

/**
 * Which version of its source a file is. What is not known is empty, or -1 for the size.
 *
 * @param crc of a local file's content, since a checkout gives the same content a new time
 */
record Version(String modified, String tag, long size, String crc) {
    static final Version UNKNOWN = new Version("", "", -1, "");

    UploadedFile noteIn(UploadedFile file) {
        UploadedFile dated = Records.with(Records.with(file, "fileModificationDate", modified), "fileTag", tag);
        return Records.with(dated, "sourceCrc", Optional.of(crc).filter(text -> !text.isEmpty()));
    }
}
