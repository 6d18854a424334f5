package dev.purlin.proxmox.vm.config;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a drive slot holds now. */
public record Drive(String slot, Options options) {
    private static final Pattern SIZE = Pattern.compile("(\\d+(?:\\.\\d+)?)([KMGT]?)");
    private static final Pattern OWNER = Pattern.compile("(?:^|/)(?:(\\d+)/[^/]+|(?:vm|base)-(\\d+)-[^/]*)$");
    private static final Pattern EXTENSION = Pattern.compile("\\.(qcow2|vmdk|raw)$");

    public enum Kind {
        DISK,
        CDROM,
        CLOUD_INIT,
        /** The EFI variables or the state of the TPM. */
        FIRMWARE
    }

    public Kind kind() {
        if (slot.startsWith("efidisk") || slot.startsWith("tpmstate")) {
            return Kind.FIRMWARE;
        }
        if (path().matches("(.*/)?vm-\\d+-cloudinit(\\.\\w+)?")) {
            return Kind.CLOUD_INIT;
        }
        return options.text("media", "").equals("cdrom") ? Kind.CDROM : Kind.DISK;
    }

    /** A volume ID, a path on the host, or for a CD drive also {@code none} or {@code cdrom}. */
    public String volume() {
        return options.text("file").orElseGet(() -> options.text("volume", ""));
    }

    /** Empty for a path on the host. */
    public String storage() {
        return volume().startsWith("/") ? "" : volume().substring(0, Math.max(0, volume().indexOf(':')));
    }

    public String path() {
        return storage().isEmpty() ? volume() : volume().substring(storage().length() + 1);
    }

    public String format() {
        Matcher extension = EXTENSION.matcher(volume());
        return options.text("format", extension.find() ? extension.group(1) : "raw");
    }

    /** The size in whole GiB, rounded down. */
    public int gigabytes() {
        Matcher size = SIZE.matcher(options.text("size", ""));
        if (!size.matches()) {
            return 0;
        }
        int power = size.group(2).isEmpty() ? 0 : "KMGT".indexOf(size.group(2)) + 1;
        return (int) (Double.parseDouble(size.group(1)) * Math.pow(1024, power - 3));
    }

    public boolean belongsTo(int vm) {
        return kind() != Kind.CDROM && !storage().isEmpty() && isNamedFor(path(), vm);
    }

    boolean isBorrowedBy(int vm) {
        return kind() == Kind.DISK && !storage().isEmpty() && !belongsTo(vm);
    }

    /** Proxmox takes a volume's owner from its name. */
    public static boolean isNamedFor(String path, int vm) {
        Matcher owner = OWNER.matcher(path);
        return owner.find()
                && Objects.requireNonNullElse(owner.group(1), owner.group(2)).equals(Integer.toString(vm));
    }
}
