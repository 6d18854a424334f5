package dev.purlin.simulator.guest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.cluster.Datacenter;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import java.util.Set;
import java.util.TreeSet;

/** Who may use which tags. */
public final class Tags {
    private Tags() {}

    /** The tags that the caller may give to a guest, besides any new ones that the options leave free. */
    public static Set<String> allowed(Cluster cluster, Call call) {
        ObjectNode options = cluster.part(Datacenter.class).options();
        boolean privileged = call.can("/", "Sys.Modify");
        String rule =
                privileged ? "free" : options.at("/user-tag-access/user-allow").asText("free");
        var tags = new TreeSet<String>();
        if (!rule.equals("none")) {
            tags.addAll(Json.list(options.at("/user-tag-access/user-allow-list")));
        }
        if (rule.matches("free|existing")) {
            cluster.part(Guests.class).all().stream()
                    .filter(guest -> privileged || call.can("/vms/" + guest.vmid(), "VM.Audit"))
                    .forEach(guest -> tags.addAll(Json.list(guest.summary().path("tags"))));
        }
        Json.list(options.path("registered-tags")).forEach(privileged ? tags::add : tags::remove);
        return tags;
    }
}
