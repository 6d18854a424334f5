package dev.purlin.consul.acl;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.kit.Addition;
import dev.purlin.kit.Address;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * One list of links from an object to policies or roles. A program gives each link as a name or an ID.
 *
 * @param property the parent resource's property that declares the list
 * @param pointer where the list lies in the parent's JSON
 * @param shownBy the field, {@code Name} or {@code ID}, that stands for a link which the program does not spell
 */
public record Links(String property, String pointer, Kind target, String shownBy) {
    static final Links ROLE_POLICIES = new Links("policies", "/Policies", Kind.POLICY, "ID");
    static final Links TOKEN_POLICIES = new Links("policies", "/Policies", Kind.POLICY, "Name");
    static final Links TOKEN_ROLES = new Links("roles", "/Roles", Kind.ROLE, "Name");

    List<String> declaredIn(Record parent) {
        return Records.toValue(parent).get(property).items().stream()
                .map(Value::text)
                .filter(spelling -> !spelling.isBlank())
                .toList();
    }

    /** The parent's links, each in the first of these spellings that fits it. */
    List<String> read(JsonNode parent, List<String> spellings) {
        return in(parent)
                .map(link -> spellings.stream()
                        .filter(spelling -> matches(link, spelling))
                        .findFirst()
                        .orElse(link.path(shownBy).asText()))
                .toList();
    }

    boolean has(JsonNode parent, String spelling) {
        return in(parent).anyMatch(link -> matches(link, spelling));
    }

    Address address(Kind kind, String parent, String spelling) {
        return Address.of(kind.path() + pointer, (parent + ":" + spelling).toLowerCase(Locale.ROOT));
    }

    /** A link that the parent has gained, under its name, and with the addresses of an attachment that spells it either way. */
    Addition identify(Kind kind, JsonNode parent, Addition added) {
        return in(parent)
                .filter(link -> matches(link, added.member().text()))
                .findFirst()
                .map(link -> added.as(
                        link.path("Name").asText(),
                        Stream.of("Name", "ID")
                                .map(field -> address(
                                        kind,
                                        kind.keyOf(parent),
                                        link.path(field).asText()))
                                .toList()))
                .orElse(added);
    }

    /** A copy of the parent with exactly these links. */
    ObjectNode write(Consul consul, JsonNode parent, List<String> spellings) {
        return replace(
                parent,
                spellings.stream()
                        .map(spelling -> in(parent)
                                .filter(link -> matches(link, spelling))
                                .findFirst()
                                .orElseGet(() -> link(consul, parent, spelling))));
    }

    ObjectNode add(Consul consul, JsonNode parent, String spelling) {
        return replace(parent, Stream.concat(in(parent), Stream.of(link(consul, parent, spelling))));
    }

    ObjectNode remove(JsonNode parent, String spelling) {
        return replace(parent, in(parent).filter(link -> !matches(link, spelling)));
    }

    private JsonNode link(Consul consul, JsonNode parent, String spelling) {
        var targets = new Store(consul, target);
        // A name may look like an ID.
        boolean isId = Uuid.matches(spelling) && targets.find(spelling).isPresent();
        // A local token is checked against its own datacenter's replicas.
        if (parent.path("Local").asBoolean()) {
            if (isId) {
                targets.awaitReplica(spelling);
            } else {
                targets.awaitReplicaNamed(spelling);
            }
        }
        return Json.object().put(isId ? "ID" : "Name", spelling);
    }

    private ObjectNode replace(JsonNode parent, Stream<JsonNode> links) {
        ObjectNode copy = parent.deepCopy();
        List<JsonNode> all = links.distinct().toList();
        if (!all.isEmpty() || parent.at(pointer).isArray()) {
            copy.withArray(pointer).removeAll().addAll(all);
        }
        return copy;
    }

    private Stream<JsonNode> in(JsonNode parent) {
        return parent.at(pointer).valueStream();
    }

    /** Consul finds names and IDs whatever their case. */
    private static boolean matches(JsonNode link, String spelling) {
        return link.path("Name").asText().equalsIgnoreCase(spelling)
                || link.path("ID").asText().equalsIgnoreCase(spelling);
    }
}
