package dev.purlin.simulator.ha;

import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Route;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.Sections;
import dev.purlin.simulator.core.Type;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Guests;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The files under {@code /etc/pve/ha}.  */
public final class HaConfig {
    static final String LOCK = "domain-ha";

    private static final Map<String, Type> FORMATS = Map.of(
            "pve-ha-node",
            Type.format("ha node", text -> text.matches("[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?(:\\d{1,9})?")),
            "pve-ha-resource-id",
            Type.format("ha resource id", text -> text.matches("[a-z]+:\\S+")));

    final Sections resources = new Sections("no such resource '%s'");
    final Sections rules = new Sections("no such ha rule '%s'").escaping("comment");
    private final Sections groups = new Sections("no such ha group '%s'");
    private final boolean hasRules;
    private final Guests guests;

    HaConfig(Cluster cluster) {
        hasRules = cluster.majorVersion() >= 9;
        guests = cluster.part(Guests.class);
    }

    /** Version 9 takes new groups only while it holds some from before an upgrade. */
    public Sections groups() {
        return groups;
    }

    static String sid(Guest guest) {
        return (guest.isVm() ? "vm:" : "ct:") + guest.vmid();
    }

    Optional<Guest> guest(String sid) {
        return guests.all().stream().filter(guest -> sid(guest).equals(sid)).findFirst();
    }

    static Schema schema(String fields) {
        return Schema.of(fields, FORMATS);
    }

    static Route reading(Route route) {
        return route.needs("/", "Sys.Audit");
    }

    static Route writing(Route route) {
        return route.needs("/", "Sys.Console");
    }

    boolean hasRules() {
        return hasRules;
    }

    boolean groupsMigrated() {
        return hasRules && groups.all().isEmpty();
    }

    void refuseIfMigrated(String lead) {
        ApiError.failIf(groupsMigrated(), lead + ": ha groups have been migrated to rules");
    }

    /** Takes a resource out of the rules, and drops those that it leaves empty. */
    void dropFromRules(String sid) {
        rules.all().values().removeIf(rule -> {
            List<String> rest = Json.list(rule.path("resources")).stream()
                    .filter(other -> !other.equals(sid))
                    .toList();
            rule.put("resources", String.join(",", rest));
            return rest.isEmpty();
        });
    }
}
