package dev.purlin.consul.acl;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Ref;
import dev.purlin.kit.format.JsonObject;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Json;
import java.util.List;
import java.util.TreeMap;

final class AclAuthMethods extends NamedDocuments<AclAuthMethod> {
    private static final String ID_PREFIX = "auth-method-";

    AclAuthMethods(Consul consul) {
        super(consul, Kind.AUTH_METHOD, AclAuthMethod.class, List.of());
    }

    /** A method with its configuration in both forms. */
    static AclAuthMethod of(JsonNode live) {
        JsonNode config = live.path("Config");
        var flat = new TreeMap<String, String>();
        if (config.valueStream().allMatch(JsonNode::isValueNode)) {
            config.properties()
                    .forEach(entry -> flat.put(entry.getKey(), entry.getValue().asText()));
        }
        AclAuthMethod method = Records.with(Codec.decode(live, AclAuthMethod.class), "config", flat);
        return Records.with(method, "configJson", config.isObject() ? Json.text(JsonObject.sorted(config)) : "{}");
    }

    @Override
    AclAuthMethod decode(JsonNode live, List<AclAuthMethod> spellings) {
        return of(live);
    }

    /** The form of the configuration that the program leaves out is the live one, so the form that differs is meant. */
    @Override
    ObjectNode encode(JsonNode live, AclAuthMethod method) {
        ObjectNode object = super.encode(live, method);
        AclAuthMethod before = of(live);
        if (!configOf(method).equals(configOf(before))) {
            object.set("Config", JsonObject.parse(method.configJson().orElse("")));
        } else if (!method.config().equals(before.config())) {
            method.config().forEach(object.putObject("Config")::put);
        }
        return object;
    }

    @Override
    public Ref<AclAuthMethod> locate(Ref<AclAuthMethod> given) {
        Ref<AclAuthMethod> ref = super.locate(given);
        return ref.id().startsWith(ID_PREFIX) ? ref : ref.withId(idOf(ref.id()));
    }

    @Override
    public List<Listed> list() {
        // A name may itself start with the prefix.
        return super.list().stream()
                .map(found -> new Listed(idOf(found.importId()), found.name()))
                .toList();
    }

    @Override
    String idOf(String name) {
        return ID_PREFIX + name;
    }

    @Override
    String keyOf(Ref<AclAuthMethod> ref) {
        return ref.id().substring(ID_PREFIX.length());
    }

    private static String configOf(AclAuthMethod method) {
        return new JsonObject().canonical(method.configJson().orElse(""));
    }
}
