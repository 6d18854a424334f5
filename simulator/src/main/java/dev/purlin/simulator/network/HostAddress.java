package dev.purlin.simulator.network;

import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Formats;
import dev.purlin.simulator.core.Json;
import java.util.List;

/** Which IPv6 addresses an interface may have. */
final class HostAddress {
    /** Networks and their types, each before any that contains it. */
    private static final List<String> TYPES = Json.split("""
            ::/128=UNSPECIFIED ::1/128=LOOPBACK 100::/64=DISCARD 2001::/32=TEREDO 2001:2::/48=BMWG
            2001:db8::/32=DOCUMENTATION 2001:10::/28=ORCHID 2002::/16=6TO4 2000::/3=UNICAST fc00::/7=UNICAST
            fe80::/10=UNICAST ff00::/8=MULTICAST""");

    private HostAddress() {}

    static void check(String address) {
        String type = TYPES.stream()
                .map(entry -> entry.split("[/=]", 3))
                .filter(parts ->
                        Formats.number(parts[0]).xor(Formats.number(address)).bitLength()
                                <= 128 - Integer.parseInt(parts[1]))
                .map(parts -> parts[2])
                .findFirst()
                .orElse("RESERVED");
        ApiError.refuseIf(
                !type.equals("UNICAST"),
                "address",
                address + " with type '" + type + "', cannot be used as host IPv6 address.");
    }
}
