package dev.purlin.simulator.guest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.PropertyString;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.storage.Volume;
import java.util.regex.Pattern;

/** A disk, CD drive or mount point: one key of a configuration, with its property string taken apart. */
public final class Drive {
    private static final String UNITS = "KMGT";
    private static final Pattern NEW = Pattern.compile("(?:[^/:\\s]+:)?(\\d+(\\.\\d+)?)");

    private final String key;
    private final Schema schema;
    private final String volumeKey;
    private final ObjectNode options;

    public Drive(String key, Schema schema, String text) {
        this.key = key;
        this.schema = schema;
        volumeKey = schema.has("file") ? "file" : "volume";
        options = PropertyString.parse(schema, text);
        if (options.has("size")) {
            options.put("size", size(bytes(option("size"))));
        }
    }

    /** The bytes in a size such as {@code 1.5G}. */
    public static long bytes(String size) {
        int power = UNITS.indexOf(size.charAt(size.length() - 1)) + 1;
        return (long) (Double.parseDouble(size.replaceAll("[+KMGT]", "")) * (1L << (10 * power)));
    }

    /** In the largest unit that divides it, which makes zero {@code 0T}. */
    static String size(long bytes) {
        int power = Math.min(UNITS.length(), Long.numberOfTrailingZeros(bytes) / 10);
        return (bytes >> (10 * power)) + (power == 0 ? "" : UNITS.substring(power - 1, power));
    }

    public String key() {
        return key;
    }

    public ObjectNode options() {
        return options;
    }

    /** Empty if it is not set. */
    public String option(String name) {
        return options.path(name).asText("");
    }

    public String volid() {
        return option(volumeKey);
    }

    /** Empty for a host path, and for a CD drive without an image. */
    public String storage() {
        return isHostPath() ? "" : volid().substring(0, Math.max(0, volid().indexOf(':')));
    }

    public boolean isHostPath() {
        return volid().startsWith("/");
    }

    /** Whether it asks for a new volume, as {@code storage:gibibytes} does. */
    public boolean isNew() {
        return NEW.matcher(volid()).matches();
    }

    public long newSize() {
        return bytes(NEW.matcher(volid()).replaceFirst("$1") + "G");
    }

    public boolean isCloudInit() {
        return volid().matches(".*[:/](vm-\\d+-)?cloudinit(\\.\\w+)?");
    }

    public boolean isCd() {
        return option("media").equals("cdrom");
    }

    /** Whether its volume belongs with the guest, unlike an ISO image or a host path. */
    public boolean hasOwnVolume() {
        return !storage().isEmpty() && (!isCd() || isCloudInit());
    }

    public boolean isUnused() {
        return key.startsWith("unused");
    }

    public Drive at(String volid) {
        options.put(volumeKey, volid);
        return this;
    }

    public Drive on(Volume volume) {
        options.remove("format");
        if (!isUnused()) {
            options.put("size", size(volume.size()));
        }
        return at(volume.volid());
    }

    public String print() {
        return PropertyString.print(schema, options);
    }
}
