package dev.purlin.simulator.qemu;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.guest.Drive;
import dev.purlin.simulator.guest.Guest;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cloud-init drive. It is generated at a start or on request, and changes to a running machine are noted. */
final class CloudInit {
    static final String MASK = "**********";

    /** What each key that has changed since was when the drive was generated; a missing node if it was not set. */
    private final Map<String, JsonNode> before = new TreeMap<>();

    private CloudInit() {}

    static void register(Routes routes, Vms vms) {
        routes.get(vms.path("/cloudinit")).needs("/vms/{vmid}", "VM.Audit").returns(call -> {
            Guest guest = vms.guest(call);
            return of(guest).rows(guest.config());
        });
        routes.put(vms.path("/cloudinit"))
                .needs("/vms/{vmid}", "VM.Config.Cloudinit")
                .does(call -> vms.locked(call.vmid(), 10, () -> generate(vms, vms.unlocked(call))));
    }

    static boolean isOption(String key) {
        return key.matches("ci(custom|password|type|upgrade|user)|nameserver|searchdomain|sshkeys|ipconfig\\d+");
    }

    static CloudInit of(Guest guest) {
        return guest.part(CloudInit.class, CloudInit::new);
    }

    static void generate(Vms vms, Guest guest) {
        if (vms.drives(guest.config()).stream().anyMatch(Drive::isCloudInit)) {
            for (String snippet : Json.split(guest.config().path("cicustom").asText())) {
                vms.disks().get(guest.node(), snippet.substring(snippet.indexOf('=') + 1));
            }
        }
        of(guest).forget();
    }

    void record(String key, JsonNode old, JsonNode next) {
        if (isOption(key) || key.matches("name|net\\d+")) {
            before.putIfAbsent(key, old);
            before.remove(key, next);
        }
    }

    void forget() {
        before.clear();
    }

    /** The name, the cards and their addresses show when they are added or deleted, but not when they change. */
    private Stream<ObjectNode> rows(ObjectNode config) {
        return Stream.concat(before.keySet().stream(), Json.keys(config).stream())
                .distinct()
                .flatMap(key -> Stream.ofNullable(row(key, before.get(key), config.path(key))));
    }

    private static @Nullable ObjectNode row(String key, @Nullable JsonNode old, JsonNode now) {
        boolean set = !now.asText().matches("0?");
        if (old != null && old.isMissingNode()) {
            return Json.object("key", key, "pending", shown(key, now));
        } else if (old != null && !set) {
            return Json.object("key", key, "delete", 1);
        } else if (!set || !isOption(key) || key.startsWith("ipconfig")) {
            return null;
        }
        return old == null
                ? Json.object("key", key, "value", shown(key, now))
                : Json.object("key", key, "value", shown(key, old), "pending", shown(key, now));
    }

    private static Object shown(String key, JsonNode value) {
        return key.equals("cipassword") ? MASK : value;
    }
}
