package dev.purlin.simulator.node;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Digest;
import dev.purlin.simulator.core.FileText;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.PropertyString;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.Type;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Each node's {@code config} file: its description, ACME domains and a few options. */
public final class NodeConfigs {
    public static final Schema ACME = Schema.of("account:pve-configid domains:dns-name-list");
    public static final Schema ACME_DOMAIN = Schema.of("domain!*:dns-name alias:~[\\w.-]+~ plugin:pve-configid");

    private static final Schema KEYS =
            Schema.of("""
            acme:acme acmedomain[6]:domain ballooning-target:int(0..100) description:string(..65536)
            startall-onboot-delay:int(0..300) wakeonlan:{mac!*:mac-addr bind-interface:pve-iface broadcast-address:ipv4}""", Map.of("acme", Type.properties(ACME), "domain", Type.properties(ACME_DOMAIN)));

    private final Map<String, ObjectNode> files = new HashMap<>();
    private Predicate<String> pluginExists = plugin -> false;

    /** A copy of the node's settings. */
    public ObjectNode of(String node) {
        return files.getOrDefault(node, Json.object()).deepCopy();
    }

    /** Says which ACME plugins a domain may name, besides {@code standalone}. */
    public void acceptPlugins(Predicate<String> exists) {
        pluginExists = exists;
    }

    /** The node's ACME domains in lower case, each with its plugin. */
    public Map<String, String> domains(String node) {
        return domains(of(node));
    }

    void register(Routes routes) {
        routes.get("/nodes/{node}/config")
                .needs("/", "Sys.Audit")
                .takes("property:" + String.join("|", KEYS.fields().keySet()))
                .returns(this::read);
        routes.put("/nodes/{node}/config")
                .needs("/", "Sys.Modify")
                .takes(KEYS.and("delete:pve-configid-list digest:string(..40)"))
                .does(this::update);
    }

    /** An empty file has no digest. */
    private ObjectNode read(Call call) {
        ObjectNode config = of(call.node());
        if (call.has("property")) {
            return config.retain(call.text("property"));
        }
        return config.isEmpty()
                ? config
                : config.put("digest", Digest.of(config))
                        .put("description", config.path("description").asText());
    }

    private void update(Call call) {
        ObjectNode config = of(call.node());
        if (!config.isEmpty()) {
            call.checkDigest(Digest.of(config));
        }
        config.setAll(call.options());
        config.remove(call.list("delete"));

        String description =
                FileText.asComment(config.path("description").asText()).replaceAll(" +\n", "\n");
        config.remove("description");
        // Whatever comes from the file is a text.
        Json.keys(config).forEach(key -> config.put(key, config.get(key).asText()));
        config.properties().removeIf(entry -> entry.getValue().asText().isBlank());
        if (!description.isEmpty()) {
            config.put("description", description);
        }
        domains(config)
                .forEach((domain, plugin) -> ApiError.failIf(
                        !plugin.equals("standalone") && !pluginExists.test(plugin),
                        "plugin '" + plugin + "' for domain '" + domain + "' not found!"));
        files.put(call.node(), config);
    }

    private static Map<String, String> domains(ObjectNode config) {
        var domains = new LinkedHashMap<String, String>();
        BiConsumer<String, String> add = (domain, plugin) -> ApiError.failIf(
                domains.put(domain.toLowerCase(Locale.ROOT), plugin) != null,
                "duplicate domain '" + domain + "' in ACME config properties");
        Json.list(PropertyString.parse(ACME, config.path("acme").asText()).path("domains"))
                .forEach(domain -> add.accept(domain, "standalone"));
        Json.keys(config).stream()
                .filter(key -> key.startsWith("acmedomain"))
                .sorted()
                .forEach(key -> {
                    ObjectNode entry =
                            PropertyString.parse(ACME_DOMAIN, config.path(key).asText());
                    add.accept(
                            entry.path("domain").asText(), entry.path("plugin").asText("standalone"));
                });
        return domains;
    }
}
