package dev.purlin.simulator.overview;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.cluster.Datacenter;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.FileText;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Locks;
import dev.purlin.simulator.core.PropertyString;
import dev.purlin.simulator.core.Route;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.Type;
import dev.purlin.simulator.guest.Tags;
import java.util.Map;

/** The calls on {@link Datacenter}. */
final class OptionRoutes {
    private static final String DEFAULT_MAC_PREFIX = "BC:24:11";
    private static final String TRANSFER = "type!*:secure|insecure network:CIDR";
    private static final String TAGS = "~(?-U)\\w[\\w+.-]*(;\\w[\\w+.-]*)*~";

    private static final String COLOURS = "~C(;C)*~".replace("C", "[A-Za-z0-9_][A-Za-z0-9_+.-]*(:[0-9a-fA-F]{6}){1,2}");

    /** The property strings that a read gives as objects. */
    private static final Map<String, String> PARSED = Map.of(
            "crs", """
            ha:basic|static|dynamic ha-rebalance-on-start:bool ha-auto-rebalance:bool
            ha-auto-rebalance-threshold:num(0..100)>ha-auto-rebalance ha-auto-rebalance-margin:num(0..100)>ha-auto-rebalance
            ha-auto-rebalance-method:bruteforce|topsis>ha-auto-rebalance
            ha-auto-rebalance-hold-duration:num(0..)>ha-auto-rebalance""",
            "migration", TRANSFER,
            "replication", TRANSFER,
            "next-id", "lower:int upper:int",
            "ha", "shutdown_policy!:freeze|failover|conditional|migrate",
            "notify", """
            package-updates:auto|always|never fencing:always|never replication:always|never
            target-package-updates target-fencing target-replication""",
            "u2f", "appid origin",
            "webauthn", "rp origin id allow-subdomains:bool",
            "tag-style",
                    "shape:full|circle|dense|none ordering:config|alphabetical case-sensitive:bool color-map:"
                            + COLOURS,
            "user-tag-access", "user-allow:none|list|existing|free user-allow-list:" + TAGS);

    private static final String PLAIN = """
            keyboard:de|de-ch|da|en-gb|en-us|es|fi|fr|fr-be|fr-ca|fr-ch|hu|is|it|ja|lt|mk|nl|no|pl|pt|pt-br|sv|sl|tr
            language:ar|ca|da|de|en|es|eu|fa|fr|hr|he|it|ja|ka|kr|nb|nl|nn|pl|pt_BR|ru|sl|sv|tr|ukr|zh_CN|zh_TW
            http_proxy:~http://.*~ console:applet|vv|html5|xtermjs email_from:email-opt max_workers:int(1..)
            fencing:watchdog|hardware|both description:string(..65536) consent-text:string(..65536)
            bwlimit:{clone:num(0..) default:num(0..) migration:num(0..) move:num(0..) restore:num(0..)}
            delete:pve-configid-list registered-tags:""" + TAGS;

    private static final Schema MAC_PREFIX = Schema.of(
            "mac_prefix:prefix",
            Map.of(
                    "prefix",
                    Type.format(
                            text -> text.matches("(?i)[a-f0-9][02468ace](:[a-f0-9]{2}){0,2}(:[a-f0-9]?)?"),
                            "value is not a valid unicast MAC address prefix")));

    private final Cluster cluster;

    OptionRoutes(Cluster cluster) {
        this.cluster = cluster;
    }

    void register(Routes routes) {
        routes.get("/cluster/options").anyUser().returns(this::read);
        Route write = routes.put("/cluster/options")
                .needs("/", "Sys.Modify")
                .takes(PLAIN)
                .takes(MAC_PREFIX);
        PARSED.forEach((name, keys) -> write.takes(name + ":{" + keys + "}"));
        write.does(call -> cluster.part(Locks.class).cluster("file-datacenter_cfg", () -> update(call)));
    }

    /** A caller without Sys.Audit is not refused, but sees next to nothing. */
    private ObjectNode read(Call call) {
        ObjectNode shown = Json.object("description", "", "mac_prefix", DEFAULT_MAC_PREFIX);
        shown.setAll(cluster.part(Datacenter.class).options());
        if (!call.can("/", "Sys.Audit")) {
            shown.retain("console", "tag-style");
        }
        return shown.set("allowed-tags", Json.of(Tags.allowed(cluster, call)));
    }

    private void update(Call call) {
        ObjectNode sent = Json.object();
        call.options()
                .forEachEntry((name, value) -> sent.put(
                        name,
                        name.equals("description")
                                ? FileText.asComment(value.asText())
                                : FileText.trimmed(FileText.reread(value.asText()))));
        PARSED.forEach((name, keys) -> call.find(name)
                .filter(text -> !text.isEmpty())
                .ifPresent(text -> sent.set(name, PropertyString.shown(Schema.of(keys), text))));
        splitTags(sent, "registered-tags");
        if (sent.path("user-tag-access") instanceof ObjectNode access) {
            splitTags(access, "user-allow-list");
        }
        long lower = sent.path("next-id").path("lower").asLong(100);
        long upper = sent.path("next-id").path("upper").asLong(1_000_000);
        ApiError.failIf(lower > upper, "lower (" + lower + ") <= upper (" + upper + ") boundary rule broken");
        if (call.text("console").equals("applet")) {
            sent.put("console", "html5");
        }
        if (call.text("mac_prefix").equalsIgnoreCase(DEFAULT_MAC_PREFIX)) {
            sent.put("mac_prefix", DEFAULT_MAC_PREFIX);
        }
        ObjectNode options = cluster.part(Datacenter.class).options();
        // A write sorts the tags that it has read, but not those that it was sent.
        sortTags(options, "registered-tags");
        if (options.path("user-tag-access") instanceof ObjectNode access) {
            sortTags(access, "user-allow-list");
        }
        options.setAll(sent);
        if (options.path("crs").isTextual()) {
            options.remove("crs");
        }
        options.remove(call.list("delete"));
    }

    private static void sortTags(ObjectNode parent, String name) {
        if (parent.has(name)) {
            parent.set(name, Json.of(Json.list(parent.get(name)).stream().sorted()));
        }
    }

    private static void splitTags(ObjectNode parent, String name) {
        if (parent.has(name)) {
            parent.set(name, Json.of(Json.list(parent.get(name))));
        }
    }
}
