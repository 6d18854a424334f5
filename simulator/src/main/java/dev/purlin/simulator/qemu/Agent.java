package dev.purlin.simulator.qemu;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.GuestControls;
import dev.purlin.simulator.guest.Nic;
import java.util.function.Function;
import java.util.stream.Stream;

/** The guest agent. {@link GuestControls} decides when it answers, and with what. */
final class Agent {
    private final Vms vms;
    private final GuestControls controls;

    Agent(Vms vms) {
        this.vms = vms;
        controls = vms.cluster().part(GuestControls.class);
    }

    void register(Routes routes) {
        command(routes, "POST", "ping", guest -> Json.object());
        command(routes, "GET", "network-get-interfaces", this::interfaces);
    }

    private void command(Routes routes, String method, String name, Function<Guest, Object> result) {
        routes.add(method, vms.path("/agent/" + name))
                .needsAny("/vms/{vmid}", "VM.GuestAgent.Audit", "VM.GuestAgent.Unrestricted")
                .returns(call -> {
                    Guest guest = vms.guest(call);
                    ApiError.failIf(!guest.config().has("agent"), "No QEMU guest agent configured");
                    ApiError.failIf(!guest.running(), "VM " + guest.vmid() + " is not running");
                    boolean enabled = VmSchema.parse(VmSchema.AGENT, guest.config(), "agent")
                                    .path("enabled")
                                    .asInt()
                            == 1;
                    ApiError.failIf(!enabled || !controls.callAgent(guest), "QEMU guest agent is not running");
                    return Json.object("result", result.apply(guest));
                });
    }

    private Stream<ObjectNode> interfaces(Guest guest) {
        Stream<Nic> configured = VmCreation.present(guest.config(), "net").map(key -> {
            int index = Integer.parseInt(key.substring("net".length()));
            String mac = VmSchema.parse(VmSchema.NET, guest.config(), key)
                    .path("macaddr")
                    .asText();
            ObjectNode ip = VmSchema.parse(VmSchema.IP_CONFIG, guest.config(), "ipconfig" + index);
            return Nic.configured(
                    guest,
                    index,
                    "eth" + index,
                    mac,
                    ip.path("ip").asText("dhcp"),
                    ip.path("ip6").asText());
        });
        return controls.poll(guest, configured).stream().map(nic -> {
            ObjectNode shown = nic.json("ipv4", "ipv6");
            return nic.addresses().isEmpty() ? shown.without("ip-addresses") : shown;
        });
    }
}
