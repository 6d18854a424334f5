package dev.purlin.consul.acl;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A token, a role, or the logins that a binding rule matches.
 *
 * @param label how a message names it
 * @param grants what it has, without what its roles have
 */
record Holder(String label, Set<Grant> grants) {
    enum Source {
        POLICY,
        ROLE,
        RULES,
        /** The rules of an identity, which are about services and nodes alone. */
        IDENTITY,
        /** Something whose rules cannot be told; its text says what. */
        OPAQUE
    }

    /**
     * @param text the key of a policy or a role, the text of some rules, or a description
     * @param datacenters where rules apply; everywhere if empty
     */
    record Grant(Source type, String text, Set<String> datacenters) {
        static Grant of(Source type, String text) {
            return new Grant(type, text, Set.of());
        }

        /** The rules that Consul makes up for an identity or a template. */
        static Grant ofTemplate(String template, String name, Set<String> datacenters) {
            String rules = switch (template) {
                case "builtin/service" ->
                    rule("service", name, "write")
                            + rule("service", name + "-sidecar-proxy", "write")
                            + rule("service_prefix", "", "read")
                            + rule("node_prefix", "", "read");
                case "builtin/node" -> rule("node", name, "write") + rule("service_prefix", "", "read");
                default -> "";
            };
            return rules.isEmpty() || name.isEmpty()
                    ? of(
                            Source.OPAQUE,
                            "the template `" + template + "`" + (name.isEmpty() ? "" : " for `" + name + "`"))
                    : new Grant(Source.IDENTITY, rules, datacenters);
        }

        boolean hasRules() {
            return type == Source.RULES || type == Source.IDENTITY;
        }

        private static String rule(String kind, String name, String level) {
            return kind + " " + Json.text(Json.of(new Value.Str(name))) + " { policy = \"" + level + "\" }\n";
        }
    }

    /** The identities and templates of a token or a role, as Consul's JSON has them. */
    static Stream<Grant> identities(JsonNode holder) {
        Function<JsonNode, Set<String>> places = grant ->
                grant.path("Datacenters").valueStream().map(JsonNode::asText).collect(Collectors.toSet());
        return Stream.of(
                        holder.path("ServiceIdentities")
                                .valueStream()
                                .map(one -> Grant.ofTemplate(
                                        "builtin/service",
                                        one.path("ServiceName").asText(),
                                        places.apply(one))),
                        holder.path("NodeIdentities")
                                .valueStream()
                                .map(one -> Grant.ofTemplate(
                                        "builtin/node",
                                        one.path("NodeName").asText(),
                                        Set.of(one.path("Datacenter").asText()))),
                        holder.path("TemplatedPolicies")
                                .valueStream()
                                .map(one -> Grant.ofTemplate(
                                        one.path("TemplateName").asText(),
                                        one.at("/TemplateVariables/Name").asText(),
                                        places.apply(one))))
                .flatMap(grants -> grants);
    }

    Holder changed(Set<Grant> from, Set<Grant> to) {
        return new Holder(
                label,
                Sets.union(Sets.difference(grants, Sets.difference(from, to)), Sets.difference(to, from))
                        .immutableCopy());
    }
}
