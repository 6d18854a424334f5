package dev.purlin.kit.text;

import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.IPAddressStringParameters;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads IP addresses and networks in their plain forms alone. It never asks a resolver. */
public final class IpRanges {
    /** The library also takes wildcards, ranges, masks and zones. */
    private static final Pattern PLAIN = Pattern.compile("[\\p{XDigit}:.]{2,45}(/\\d{1,3})?");

    private static final IPAddressStringParameters STRICT = new IPAddressStringParameters.Builder()
            .allowSingleSegment(false)
            .allow_inet_aton(false)
            .getIPv4AddressParametersBuilder()
            .allowLeadingZeros(false)
            .allowBinary(false)
            .getParentBuilder()
            .getIPv6AddressParametersBuilder()
            .allowBinary(false)
            .getEmbeddedIPv4AddressParametersBuilder()
            .allowLeadingZeros(false)
            .getEmbeddedIPv4AddressParentBuilder()
            .getParentBuilder()
            .toParams();

    private IpRanges() {}

    /** One address, with its prefix length if it has one; empty if the text is no such thing. */
    public static Optional<IPAddress> address(String text) {
        return Optional.of(text)
                .filter(PLAIN.asMatchPredicate())
                .map(plain -> new IPAddressString(plain, STRICT).getAddress())
                .map(IPAddress::getLower);
    }

    /** The whole network that a text with a prefix length lies in. */
    public static Optional<IPAddress> network(String text) {
        return address(text).filter(IPAddress::isPrefixed).map(IPAddress::toPrefixBlock);
    }
}
