package dev.purlin.consul.mesh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.PlacedBy;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.From;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.format.JsonObject;
import dev.purlin.kit.value.Json;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

@Doc("The configuration of the certificate authority that the mesh uses. Deleting the resource leaves it as it is.")
@PlacedBy("datacenter")
@ImportId(CertificateAuthority.ID)
record CertificateAuthority(
        @Doc("The authority's provider, such as `consul`, `vault` or `aws-pca`.")
        String connectProvider,

        @Doc("The provider's settings, as a JSON object.")
        @As(JsonObject.class)
        @Secret
        @Computed(optional = true)
        @From("config")
        Optional<String> configJson,

        @Doc("The provider's settings, as strings.")
        @Obsolete("Use configJson.")
        @Secret
        @Computed(optional = true)
        @From("configJson")
        Map<String, String> config)
        implements Checked {

    static final String ID = "consul-ca";

    static CertificateAuthority of(JsonNode live) {
        JsonNode settings = live.path("Config").isObject() ? live.path("Config") : Json.object();
        var config = new TreeMap<String, String>();
        settings.properties().forEach(setting -> config.put(setting.getKey(), text(setting.getValue())));
        return new CertificateAuthority(
                live.path("Provider").asText(), Optional.of(Json.text(JsonObject.sorted(settings))), config);
    }

    @Override
    public void check(Problems problems) {
        problems.exactlyOne("configJson", "config");
    }

    /** The request that stores this, in whichever of the two forms the program gave. */
    ObjectNode body(CertificateAuthority given, JsonNode live) {
        ObjectNode settings = Json.object();
        if (Rules.isSet(given.configJson())) {
            settings.setAll(JsonObject.parse(configJson.orElse("")));
        } else {
            config.forEach(settings::put);
            // A setting that stays as it is keeps its type.
            live.path("Config")
                    .propertyStream()
                    .filter(setting -> text(setting.getValue()).equals(config.get(setting.getKey())))
                    .forEach(setting -> settings.set(setting.getKey(), setting.getValue()));
        }
        return Json.object().put("Provider", connectProvider).set("Config", settings);
    }

    private static String text(JsonNode setting) {
        return setting.isContainerNode()
                ? Json.text(setting)
                : Json.toValue(setting).text();
    }
}
