package dev.purlin.proxmox.container;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Operation;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.kit.request.Wait;
import dev.purlin.proxmox.client.ProxmoxException;
import dev.purlin.proxmox.guest.Guest;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The addresses of a running container, without those that only its own link can reach. */
record Addresses(
        @Doc("The first IPv4 address of each interface, by its name.") @Output
        Map<String, String> ipv4,

        @Doc("The first IPv6 address of each interface, by its name.") @Output
        Map<String, String> ipv6) {
    static final Addresses NONE = new Addresses(Map.of(), Map.of());

    private static final Duration UNASKED_WAIT = Duration.ofSeconds(10);
    private static final Duration RETRIES = Duration.ofSeconds(5);
    private static final Predicate<String> LOCAL =
            Pattern.compile("|127\\..*|169\\.254\\..*|::1|(?i)fe[89ab].:.*").asMatchPredicate();

    record Wanted(
            @Doc("Waits for an IPv4 address.") @Default("false")
            boolean ipv4,

            @Doc("Waits for an IPv6 address.") @Default("false")
            boolean ipv6) {}

    /** Waits out a passing fault, but not for an address. Without an answer the known ones stand. */
    static Addresses of(Guest guest, Addresses known) {
        try {
            JsonNode interfaces = guest.at("interfaces").retryingFor(RETRIES).get();
            return new Addresses(first(interfaces, "inet"), first(interfaces, "inet6"));
        } catch (ProxmoxException e) {
            // An outage must not tell dependents that there are none.
            if (known.equals(NONE) && e.is(ProxmoxException.Kind.UNCERTAIN, ProxmoxException.Kind.UNREACHABLE)) {
                throw e;
            }
            if (e.is(ProxmoxException.Kind.DENIED)) {
                Operation.warn("the addresses of " + guest + " are unknown: " + e.getMessage());
            }
            return known;
        }
    }

    /** Waits for the wanted kinds of address, or briefly for any. A container that never shows one is not a failure. */
    static void await(Guest guest, Container container) {
        Wanted wanted = Config.orDefaults(container.waitForIp(), Wanted.class);
        boolean asked = wanted.ipv4 || wanted.ipv6;
        if (!asked && container.setup().ipConfigs().isEmpty()) {
            return;
        }
        Duration timeout = asked ? Duration.ofSeconds(container.timeouts().timeoutStart()) : UNASKED_WAIT;
        String what = "waiting for the addresses of " + guest;
        if (!new Wait(timeout, what).until(() -> of(guest, NONE).satisfies(wanted))) {
            Operation.warn("gave up " + what + " after " + GoDuration.print(timeout));
        }
    }

    private boolean satisfies(Wanted wanted) {
        return !equals(NONE) && !(wanted.ipv4 && ipv4.isEmpty()) && !(wanted.ipv6 && ipv6.isEmpty());
    }

    /** Older nodes give no list, only one address of each family. */
    private static Map<String, String> first(JsonNode interfaces, String family) {
        var addresses = new TreeMap<String, String>();
        for (JsonNode entry : interfaces) {
            Stream<String> listed = entry.path("ip-addresses")
                    .valueStream()
                    .filter(address -> address.path("ip-address-type").asText().equals(family))
                    .map(address -> address.path("ip-address").asText());
            Stream.concat(listed, Stream.of(entry.path(family).asText().replaceFirst("/.*", "")))
                    .filter(LOCAL.negate())
                    .findFirst()
                    .ifPresent(address -> addresses.put(entry.path("name").asText(), address));
        }
        return addresses;
    }
}
