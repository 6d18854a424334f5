package dev.purlin.proxmox.format;

import dev.purlin.kit.format.Format;
import dev.purlin.kit.text.IpRanges;
import inet.ipaddr.IPAddress;
import java.util.Optional;

/** An IPv4 or IPv6 address, the latter perhaps with a zone. Reading one never asks a resolver. */
public final class IpAddress implements Format {

    @Override
    public String canonical(String text) {
        return parse(text)
                .orElseThrow(
                        () -> new IllegalArgumentException(
                                "must be an IPv4 or IPv6 address such as 192.0.2.10, with no prefix length, port or leading zeros"));
    }

    /** The spelling that all spellings of the address share; empty if the text is no address. */
    public static Optional<String> parse(String text) {
        String zone = text.matches("[^%]*:[^%]*%\\S+") ? text.substring(text.indexOf('%')) : "";
        return IpRanges.address(text.substring(0, text.length() - zone.length()))
                .filter(address -> !address.isPrefixed())
                .map(address -> address.toNormalizedString() + zone);
    }

    public static boolean isLoopback(String text) {
        return IpRanges.address(text).filter(IPAddress::isLoopback).isPresent();
    }
}
