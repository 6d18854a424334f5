package dev.purlin.simulator.storage;

/**
 * A disk or file on a storage.
 *
 * @param node where it is, or empty on a shared storage
 * @param name what follows the colon in its ID, such as {@code vm-100-disk-0} or {@code iso/debian.iso}
 * @param content such as {@code images}, {@code rootdir} or {@code iso}
 * @param size in bytes
 * @param owner the ID of the guest that owns it, or 0
 */
public record Volume(String node, String storage, String name, String content, String format, long size, int owner) {
    public String volid() {
        return storage + ":" + name;
    }

    public Volume resized(long bytes) {
        return new Volume(node, storage, name, content, format, bytes, owner);
    }
}
