package dev.purlin.proxmox.firewall;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.format.Format;
import dev.purlin.kit.text.IpRanges;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.format.Cidr;
import dev.purlin.proxmox.format.LineEnd;
import dev.purlin.proxmox.format.Patterned;
import inet.ipaddr.IPAddress;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The kinds of text in a firewall file, each compared as Proxmox stores it. */
public final class Spellings {
    private static final String NAME = "[A-Za-z][\\w-]+";

    private Spellings() {}

    /** The name of an alias or an IP set, whose case does not count. */
    public static final class Name implements Format {
        @Override
        public String canonical(String text) {
            return name(text, 64);
        }
    }

    /** The name of a security group. */
    public static final class GroupName implements Format {
        @Override
        public String canonical(String text) {
            return name(text, 18);
        }
    }

    /** A comment. Proxmox writes it into the file unescaped, so a second line would be read as a rule. */
    public static final class Remark implements Format, Param.Conversion {
        @Override
        public String canonical(String text) {
            String remark = LineEnd.unguarded(text).strip();
            require(remark.lines().count() <= 1, "must be a single line");
            // Proxmox takes these two for no comment.
            return remark.equals("0") || remark.equals("-") ? "" : remark;
        }

        @Override
        public String toWire(Value value) {
            return remark(Optional.of(value.text()));
        }

        @Override
        public Value fromWire(JsonNode json) {
            return new Value.Str(LineEnd.unguarded(json.asText()));
        }
    }

    /** A word whose case does not count. */
    public static final class Word extends Patterned {
        public Word() {
            super("[\\w-]+", "one word");
        }

        @Override
        public String canonical(String text) {
            return lower(super.canonical(text));
        }
    }

    /** An address or a network. A prefix that covers one host means the same as none. */
    public static final class Network implements Format {
        @Override
        public String canonical(String text) {
            String single = "/" + Cidr.bits(text);
            try {
                String cidr = new Cidr().canonical(text.contains("/") ? text : text + single);
                return cidr.endsWith(single) ? cidr.substring(0, cidr.indexOf('/')) : cidr;
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("must be an IP address or a network, such as 192.0.2.0/24", e);
            }
        }
    }

    /** An entry of an IP set: an alias, an address, or a network, of which Proxmox drops the host bits. */
    public static final class Member implements Format {
        @Override
        public String canonical(String text) {
            if (text.matches("(dc/|guest/)?" + NAME)) {
                return text;
            }
            String network = new Network().canonical(text);
            require(
                    !network.endsWith("/0"),
                    "cannot have the prefix length 0 in an IP set; list the two halves, each with /1");
            return IpRanges.network(network).map(IPAddress::toNormalizedString).orElse(network);
        }
    }

    /** How often something may be logged. */
    public static final class Rate extends Patterned {
        public Rate() {
            super("[1-9]\\d*/(second|minute|hour|day)", "a count per second, minute, hour or day, such as 5/minute");
        }
    }

    /** One of the log's levels. */
    public static final class LogLevel implements Format {
        private static final List<String> LEVELS =
                List.of("emerg", "alert", "crit", "err", "warning", "notice", "info", "debug", "nolog");

        @Override
        public String canonical(String text) {
            require(LEVELS.contains(text), "must be one of " + String.join(", ", LEVELS));
            return text;
        }
    }

    /** A comment as it is sent; empty for none. */
    static String remark(Optional<String> comment) {
        return LineEnd.guarded(new Remark().canonical(comment.orElse("")));
    }

    static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    private static String name(String text, int longest) {
        require(
                text.length() <= longest && text.matches(NAME),
                "must be 2 to " + longest + " letters, digits, hyphens and underscores, starting with a letter");
        return lower(text);
    }

    private static void require(boolean condition, String complaint) {
        if (!condition) {
            throw new IllegalArgumentException(complaint);
        }
    }
}
