package dev.purlin.consul.acl;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.acl.Holder.Grant;
import dev.purlin.consul.acl.Holder.Source;
import dev.purlin.consul.client.Consul;
import dev.purlin.kit.Look;
import dev.purlin.kit.Words;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Who has which policies in one namespace, with the changes that the preview has come to so far. Each list is read when
 * it is first needed. An object that is yet to be made has its name for a key. It is not safe for concurrent use.
 */
final class AclGraph {
    /** {@code rules} is empty until it is read, which the list does not do. */
    record Document(String name, Optional<String> rules, Set<String> datacenters) {}

    final Map<String, Holder> roles = new HashMap<>();
    /** Tokens and binding rules. */
    final Map<String, Holder> callers = new HashMap<>();

    final Map<String, Document> policies = new HashMap<>();

    private final Consul consul;
    private final Look look;
    private final Map<String, String> keys = new HashMap<>();
    private boolean hasNames;
    private boolean hasCallers;

    AclGraph(Consul consul, Look look) {
        this.consul = consul;
        this.look = look;
    }

    void readNames() {
        if (hasNames) {
            return;
        }
        for (JsonNode policy : new Store(consul, Kind.POLICY).list()) {
            policies.put(
                    name(Source.POLICY, policy),
                    new Document(
                            policy.path("Name").asText(),
                            Optional.empty(),
                            policy.path("Datacenters")
                                    .valueStream()
                                    .map(JsonNode::asText)
                                    .collect(Collectors.toSet())));
        }
        for (JsonNode role : new Store(consul, Kind.ROLE).list()) {
            roles.put(
                    name(Source.ROLE, role),
                    new Holder(
                            label(
                                    "role",
                                    role.path("Name").asText(),
                                    role.path("ID").asText()),
                            grantsOf(role)));
        }
        hasNames = true;
    }

    void readCallers() {
        readNames();
        if (hasCallers) {
            return;
        }
        for (JsonNode token : new Store(consul, Kind.TOKEN).list()) {
            String id = token.path("AccessorID").asText();
            callers.putIfAbsent(
                    id, new Holder(label("token", token.path("Description").asText(), id), grantsOf(token)));
        }
        for (JsonNode rule : new Store(consul, Kind.BINDING_RULE).list()) {
            callers.putIfAbsent(rule.path("ID").asText(), logins(rule));
        }
        hasCallers = true;
    }

    private String name(Source type, JsonNode object) {
        name(type, object.path("Name").asText(), object.path("ID").asText());
        return object.path("ID").asText();
    }

    void name(Source type, String name, String key) {
        keys.put(type + name.toLowerCase(Locale.ROOT), key);
    }

    /** A link as a program spells it. */
    Grant link(Source type, String spelling) {
        String lower = spelling.toLowerCase(Locale.ROOT);
        return spelling.isEmpty()
                ? Grant.of(Source.OPAQUE, "a " + type.name().toLowerCase(Locale.ROOT) + " that is not known yet")
                : Grant.of(type, keys.getOrDefault(type + lower, lower));
    }

    private Set<Grant> grantsOf(JsonNode holder) {
        return Stream.of(
                        holder.path("Policies")
                                .valueStream()
                                .map(link ->
                                        Grant.of(Source.POLICY, link.path("ID").asText())),
                        holder.path("Roles")
                                .valueStream()
                                .map(link ->
                                        Grant.of(Source.ROLE, link.path("ID").asText())),
                        Holder.identities(holder))
                .flatMap(grants -> grants)
                .collect(Collectors.toSet());
    }

    Holder logins(JsonNode rule) {
        String type = rule.path("BindType").asText();
        String name = rule.path("BindName").asText();
        String selector = rule.path("Selector").asText();
        Grant grant = switch (type) {
            case "service", "node" -> Grant.ofTemplate("builtin/" + type, name, Set.of());
            case "role", "policy" ->
                name.contains("${")
                        ? Grant.of(Source.OPAQUE, "the " + type + " `" + name + "`")
                        : link(type.equals("role") ? Source.ROLE : Source.POLICY, name);
            default -> Grant.ofTemplate(name, rule.at("/BindVars/Name").asText(), Set.of());
        };
        return new Holder(
                label("each login by auth method", rule.path("AuthMethod").asText(), "?")
                        + (selector.isEmpty() ? "" : " " + label("where", selector, "?")),
                Set.of(grant));
    }

    /** The ID stands in for a name that is missing or secret. */
    String label(String noun, String name, String id) {
        return noun + " `" + (name.isEmpty() || look.isSecret(name) ? id : Words.quote(name)) + "`";
    }

    boolean isRead(String policy) {
        return !policies.containsKey(policy) || policies.get(policy).rules().isPresent();
    }

    /** Empty for a link to nothing. */
    Optional<Document> policy(String key) {
        return Optional.ofNullable(policies.computeIfPresent(
                key,
                (id, listed) -> listed.rules().isPresent()
                        ? listed
                        : new Document(
                                listed.name(),
                                Optional.of(new Store(consul, Kind.POLICY)
                                        .find(id)
                                        .map(found -> found.path("Rules").asText())
                                        .orElse("")),
                                listed.datacenters())));
    }
}
