package dev.purlin.proxmox.vm;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Operation;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.kit.request.Wait;
import dev.purlin.proxmox.client.ProxmoxException;
import dev.purlin.proxmox.guest.Guest;
import dev.purlin.proxmox.vm.device.Agent;
import dev.purlin.proxmox.vm.device.Defaults;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Asks the agent inside a VM for its addresses. */
record GuestAgent(Guest guest) {
    private static final Pattern NOT_GLOBAL =
            Pattern.compile("127\\..*|169\\.254\\..*|0\\.0\\.0\\.0|::1?|(fe[89ab].|ff..):.*", Pattern.CASE_INSENSITIVE);

    record Interface(String name, String mac, List<String> ipv4, List<String> ipv6) {}

    /** Asks once; empty if there is no answer. */
    Optional<List<Interface>> interfaces() {
        try {
            return Optional.of(ask());
        } catch (ProxmoxException e) {
            if (e.is(ProxmoxException.Kind.DENIED)) {
                warnDenied(e);
            }
            return Optional.empty();
        }
    }

    /** Waits until some interface has each wanted kind of address. A guest that never shows one is not a failure. */
    void await(Agent agent) {
        Agent.WaitForIp wanted = Defaults.or(agent.waitForIp(), Agent.WaitForIp.class);
        String what = "the agent of " + guest + " to report " + describe(wanted);
        Duration timeout = agent.timeout().isEmpty() ? Duration.ZERO : GoDuration.parse(agent.timeout());
        if (!new Wait(timeout, "waiting up to " + agent.timeout() + " for " + what).until(() -> isSettled(wanted))) {
            Operation.warn("gave up after " + agent.timeout() + " waiting for " + what
                    + "; install qemu-guest-agent in the guest, or set agent.waitForIp.disabled");
        }
    }

    /** Whether the addresses are there, or we may not ask for them. */
    private boolean isSettled(Agent.WaitForIp wanted) {
        try {
            return satisfies(ask(), wanted);
        } catch (ProxmoxException e) {
            if (e.is(ProxmoxException.Kind.DENIED)) {
                warnDenied(e);
            }
            return e.is(ProxmoxException.Kind.DENIED);
        }
    }

    private void warnDenied(ProxmoxException e) {
        Operation.warn("the addresses of " + guest + " are unknown: " + e.getMessage());
    }

    private static String describe(Agent.WaitForIp wanted) {
        if (wanted.ipv4() == wanted.ipv6()) {
            return wanted.ipv4() ? "an IPv4 and a global IPv6 address" : "an address";
        }
        return wanted.ipv4() ? "an IPv4 address" : "a global IPv6 address";
    }

    private static boolean satisfies(List<Interface> interfaces, Agent.WaitForIp wanted) {
        boolean ipv4 = hasGlobal(interfaces, Interface::ipv4);
        boolean ipv6 = hasGlobal(interfaces, Interface::ipv6);
        return (ipv4 || ipv6) && (ipv4 || !wanted.ipv4()) && (ipv6 || !wanted.ipv6());
    }

    private static boolean hasGlobal(List<Interface> interfaces, Function<Interface, List<String>> family) {
        return interfaces.stream()
                .map(family)
                .flatMap(List::stream)
                .anyMatch(NOT_GLOBAL.asMatchPredicate().negate());
    }

    private List<Interface> ask() {
        return guest.at("agent", "network-get-interfaces")
                .retryingFor(Duration.ZERO)
                .get()
                .path("result")
                .valueStream()
                .map(entry -> new Interface(
                        entry.path("name").asText(),
                        entry.path("hardware-address").asText().toUpperCase(Locale.ROOT),
                        addresses(entry, "ipv4"),
                        addresses(entry, "ipv6")))
                .toList();
    }

    private static List<String> addresses(JsonNode entry, String family) {
        return entry.path("ip-addresses")
                .valueStream()
                .filter(address -> address.path("ip-address-type").asText().equals(family))
                .map(address -> address.path("ip-address").asText())
                .toList();
    }
}
