package dev.purlin.simulator.guest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Json;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A network interface as a running guest reports it. Addresses carry their prefix, as in {@code 192.0.2.5/24}. */
public record Nic(String name, String mac, List<String> addresses) {
    public static final Nic LOOPBACK = of("lo", "00:00:00:00:00:00", "127.0.0.1/8", "::1/128");

    public static Nic of(String name, String mac, String... addresses) {
        return new Nic(name, mac, List.of(addresses));
    }

    /** With the addresses that {@code ip} and {@code ip6} fix, or else those that the network would hand out. */
    public static Nic configured(Guest guest, int index, String name, String mac, String ip, String ip6) {
        int host = (guest.vmid() * 4 + index) % 250 + 2;
        String v4 = ip.equals("dhcp") ? "198.51.100." + host + "/24" : ip;
        String v6 = ip6.matches("dhcp|auto") ? "2001:db8::" + host + "/64" : ip6;
        List<String> addresses = Stream.of(v4, v6, "fe80::" + host + "/64")
                .filter(address -> address.contains("/"))
                .toList();
        return new Nic(name, mac.toLowerCase(Locale.ROOT), addresses);
    }

    /** As the API shows it, with these names for the two address families. */
    public ObjectNode json(String v4, String v6) {
        Stream<ObjectNode> listed = addresses.stream()
                .map(address -> Json.object(
                        "ip-address-type", address.contains(":") ? v6 : v4,
                        "ip-address", address.substring(0, address.indexOf('/')),
                        "prefix", Integer.parseInt(address.substring(address.indexOf('/') + 1))));
        return Json.object("name", name, "hardware-address", mac, "ip-addresses", listed);
    }
}
