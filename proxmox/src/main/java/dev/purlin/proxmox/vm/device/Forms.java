package dev.purlin.proxmox.vm.device;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.purlin.kit.format.Format;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.format.Patterned;
import dev.purlin.proxmox.vm.config.Hotplug;
import java.net.URLEncoder;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The forms of the texts that go into devices. None can hold the comma that would start another option. */
public final class Forms {
    private static final String CD_SLOTS = "ide[0-3]|sata[0-5]|scsi([12]?\\d|30)";

    private Forms() {}

    public static final class DiskSlot extends Patterned {
        public DiskSlot() {
            super(CD_SLOTS + "|virtio(\\d|1[0-5])", "one of ide0-3, sata0-5, scsi0-30 and virtio0-15");
        }
    }

    public static final class CdSlot extends Patterned {
        public CdSlot() {
            super(CD_SLOTS, "one of ide0-3, sata0-5 and scsi0-30");
        }
    }

    public static final class NetSlot extends Patterned {
        public NetSlot() {
            super("net([12]?\\d|3[01])", "one of net0 to net31");
        }
    }

    public static final class PciSlot extends Patterned {
        public PciSlot() {
            super("hostpci(\\d|1[0-5])", "one of hostpci0 to hostpci15");
        }
    }

    public static final class NumaSlot extends Patterned {
        public NumaSlot() {
            super("numa[0-7]", "one of numa0 to numa7");
        }
    }

    public static final class BootDevice extends Patterned {
        public BootDevice() {
            super("[a-z]+\\d+", "a device such as scsi0 or net0");
        }
    }

    public static final class FileId extends Patterned {
        public FileId() {
            super("[\\w.-]+:[^,\\r\\n]+", "a file's ID, such as local:import/debian.qcow2");
        }
    }

    public static final class Medium extends Patterned {
        public Medium() {
            super("none|cdrom|[\\w.-]+:[^,\\r\\n]+", "none, cdrom or a file's ID, such as local:iso/debian.iso");
        }

        /** The host's own drive is what a program gets by naming nothing. */
        @Override
        public String canonical(String text) {
            return super.canonical(text).equals("cdrom") ? "" : text;
        }
    }

    public static final class Ranges extends Patterned {
        public Ranges() {
            super("\\d[\\d;-]*", "numbers and ranges joined by semicolons, such as 0-3;8");
        }
    }

    public static final class CpuFlag extends Patterned {
        public CpuFlag() {
            super("[+-][\\w.-]+", "a flag with its sign, such as +aes");
        }
    }

    /** A disk's serial number. Proxmox stores it percent-encoded, and a program may give it so or plainly. */
    public static final class Serial implements Format {
        private static final int LONGEST = 20;
        private static final Pattern UNSAFE = Pattern.compile("[^-%\\w.!~*'()]+");

        @Override
        public String canonical(String text) {
            String encoded = encoded(text);
            if (encoded.replaceAll("%\\p{XDigit}{2}", "_").length() > LONGEST || text.matches("(?s).*[,\\r\\n].*")) {
                throw new IllegalArgumentException(
                        "must be at most " + LONGEST + " bytes on one line, without a comma");
            }
            return encoded;
        }

        static String encoded(String text) {
            return UNSAFE.matcher(text)
                    .replaceAll(
                            unsafe -> URLEncoder.encode(unsafe.group(), UTF_8).replace("+", "%20"));
        }
    }

    public static final class SerialPort extends Patterned {
        public SerialPort() {
            super("socket|/dev/[^,\\r\\n]+", "socket or a path below /dev");
        }
    }

    public static final class Features extends Patterned {
        public Features() {
            super(
                    "[01]|(\\b(network|disk|cpu|memory|usb|cloudinit)\\b,?){1,6}",
                    "0, 1, or some of network, disk, cpu, memory, usb and cloudinit joined by commas");
        }

        @Override
        public String canonical(String text) {
            return String.join(
                    ",", new TreeSet<>(Loose.list(super.canonical(text).equals("1") ? Hotplug.USUAL : text)));
        }
    }

    /** The asterisks that Proxmox shows for a password, and that older state holds, say nothing about it. */
    public static final class Password implements Format {
        // The most that the host's crypt(3) hashes.
        private static final int MOST_BYTES = 511;

        @Override
        public String canonical(String text) {
            if (text.getBytes(UTF_8).length > MOST_BYTES) {
                throw new IllegalArgumentException("is too long; shorten it to " + MOST_BYTES + " bytes at most");
            }
            return text.matches("\\*+") ? "" : text;
        }
    }
}
