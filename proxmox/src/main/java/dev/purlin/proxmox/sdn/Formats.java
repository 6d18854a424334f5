package dev.purlin.proxmox.sdn;

import dev.purlin.kit.format.Format;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.format.Patterned;
import java.math.BigInteger;
import java.util.Optional;
import java.util.TreeSet;

/** The kinds of text that SDN objects hold. */
public final class Formats {
    private Formats() {}

    /** The name of a zone or a vnet, which becomes part of interface names. */
    public static final class Name extends Patterned {
        public Name() {
            super("[a-zA-Z][a-zA-Z0-9]{1,7}", "2 to 8 letters and digits, and start with a letter");
        }
    }

    public static final class ControllerName extends Patterned {
        public ControllerName() {
            super(
                    "[a-zA-Z][\\w-]{0,62}[a-zA-Z0-9]",
                    "2 to 64 letters, digits and inner - or _, and start with a letter");
        }
    }

    public static final class FabricName extends Patterned {
        public FabricName() {
            super("[a-zA-Z0-9][a-zA-Z0-9-]{0,6}[a-zA-Z0-9]", "2 to 8 letters, digits and inner hyphens");
        }
    }

    public static final class Alias extends Patterned {
        public Alias() {
            super(
                    "[(-_a-z \\t]{0,256}",
                    "one line of at most 256 ASCII letters, digits, spaces and signs such as ()-_.");
        }

        /** The file drops spaces at both ends. */
        @Override
        public String canonical(String text) {
            return super.canonical(text).strip();
        }
    }

    public static final class InterfaceName extends Patterned {
        public InterfaceName() {
            super("[a-zA-Z]\\w{1,20}([:.]\\d+)?", "the name of an interface, such as ens19");
        }
    }

    public static final class RouteTargets extends Patterned {
        public RouteTargets() {
            super("\\d+:\\d+([,; ]+\\d+:\\d+)*+", "route targets such as 65000:100, with commas between them");
        }

        @Override
        public String canonical(String text) {
            return String.join(",", new TreeSet<>(Loose.list(super.canonical(text))));
        }
    }

    /** An OSPF area, in which 1 and 0.0.0.1 are the same. */
    public static final class Area implements Format {
        @Override
        public String canonical(String text) {
            return (text.matches("\\d{1,10}")
                            ? Optional.of(new BigInteger(text))
                            : Network.ofAddress(text).filter(Network::isIpv4).map(Network::first))
                    .filter(number -> number.bitLength() <= Integer.SIZE)
                    .orElseThrow(() -> new IllegalArgumentException(
                            "must be a 32-bit number, or one in dotted form such as 0.0.0.1"))
                    .toString();
        }
    }

    /** A network in CIDR notation. Host bits mean nothing. */
    public static final class Cidr implements Format {
        @Override
        public String canonical(String text) {
            return Network.of(text)
                    .orElseThrow(
                            () -> new IllegalArgumentException("must be a network such as 10.0.0.0/24 or fd00::/64"))
                    .toString();
        }
    }
}
