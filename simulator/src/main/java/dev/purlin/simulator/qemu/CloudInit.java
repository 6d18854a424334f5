package dev.purlin.simulator.qemu;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.guest.Drive;
import dev.purlin.simulator.guest.Guest;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cloud-init drive. It holds the options as they were when it was last generated: at a start, or on request. */
final class CloudInit {
    static final String MASK = "**********";

    private ObjectNode generated = Json.object();

    private CloudInit() {}

    static void register(Routes routes, Vms vms) {
        routes.get(vms.path("/cloudinit")).needs("/vms/{vmid}", "VM.Audit").returns(call -> rows(vms.guest(call)));
        routes.put(vms.path("/cloudinit"))
                .needs("/vms/{vmid}", "VM.Config.Cloudinit")
                .does(call -> vms.locked(call.vmid(), 10, () -> generate(vms, vms.unlocked(call))));
    }

    static boolean isOption(String key) {
        return key.matches("ci(custom|password|type|upgrade|user)|nameserver|searchdomain|sshkeys|ipconfig\\d+");
    }

    static void generate(Vms vms, Guest guest) {
        for (Drive drive : vms.drives(guest.config())) {
            if (drive.isCloudInit()) {
                for (String snippet : Json.split(guest.config().path("cicustom").asText())) {
                    vms.disks().get(guest.node(), snippet.substring(snippet.indexOf('=') + 1));
                }
                of(guest).generated = options(guest);
            }
        }
    }

    private static Stream<ObjectNode> rows(Guest guest) {
        ObjectNode old = of(guest).generated;
        ObjectNode now = options(guest);
        return Stream.concat(Json.keys(old).stream(), Json.keys(now).stream())
                .distinct()
                .map(key -> Json.object(
                        "key",
                        key,
                        "value",
                        shown(old, key),
                        "pending",
                        old.path(key).equals(now.path(key)) ? null : shown(now, key),
                        "delete",
                        now.has(key) ? null : 1));
    }

    private static @Nullable Object shown(ObjectNode options, String key) {
        return key.equals("cipassword") && options.has(key) ? MASK : options.get(key);
    }

    private static ObjectNode options(Guest guest) {
        return guest.config()
                .deepCopy()
                .retain(Json.keys(guest.config()).stream()
                        .filter(key -> isOption(key) || key.equals("name"))
                        .toList());
    }

    private static CloudInit of(Guest guest) {
        return guest.part(CloudInit.class, CloudInit::new);
    }
}
