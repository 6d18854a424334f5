package dev.purlin.simulator.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.guest.Guests;
import java.util.Set;
import java.util.TreeSet;

/** The options in {@code datacenter.cfg}. */
public final class Datacenter {
    private final Cluster cluster;
    private final ObjectNode options = Json.object();

    Datacenter(Cluster cluster) {
        this.cluster = cluster;
    }

    /** The tags that the caller may give to a guest, besides any new ones that the options leave free. */
    public Set<String> allowedTags(Call call) {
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

    /** The live options. Property strings such as {@code next-id} and {@code tag-style} are held parsed, as objects. */
    public ObjectNode options() {
        return options;
    }
}
