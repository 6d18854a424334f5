package dev.purlin.consul.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import dev.purlin.kit.Lack;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Words;
import dev.purlin.kit.value.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A permission that the token must have.
 *
 * @param kind as in a rule, such as {@code service} or {@code operator}, or else {@code intention}
 * @param name empty for a kind without names, and for a name that is not known yet
 * @param checked false where Consul also takes other rules, so that this is only what {@code purlin privileges} lists
 */
public record Right(
        Consul consul, String property, String kind, String name, boolean prefix, boolean write, boolean checked)
        implements Need {
    /** Consul answers no more questions at once. */
    private static final int MOST_QUESTIONS = 64;

    @Override
    public Optional<Lack> lack(Look look) {
        if (!checked || allows(look)) {
            return Optional.empty();
        }
        return lacking(look, kind + ":" + access() + (name.isEmpty() ? "" : " on " + name));
    }

    @Override
    public boolean isRefusedAtOnce() {
        return true;
    }

    /** Servers from before the rules for the mesh and for peerings ask for the operator's in their place. */
    public String kindOnServer() {
        if (!kind.matches("mesh|peering")) {
            return kind;
        }
        try {
            denied(consul, kind, List.of(""), access());
            return kind;
        } catch (ProviderException e) {
            return "operator";
        }
    }

    private boolean allows(Look look) {
        return look.once(
                String.join(
                        "\n",
                        "may",
                        consul.scope().toString(),
                        consul.scope().token().orElse(""),
                        kind,
                        name,
                        access()),
                () -> denied(consul, kindOnServer(), List.of(name), access()).isEmpty());
    }

    private String access() {
        return write ? "write" : "read";
    }

    /** The right to write each of many keys, which one question about their common prefix settles for most tokens. */
    public static Need toWrite(Consul consul, String property, List<String> keys) {
        return Need.of(property, look -> {
            Optional<String> common = keys.stream().reduce(Strings::commonPrefix);
            if (common.isEmpty()
                    || denied(consul, "key", List.of(common.get()), "write-prefix")
                            .isEmpty()) {
                return Optional.empty();
            }
            return Lists.partition(keys, MOST_QUESTIONS).stream()
                    .map(batch -> denied(consul, "key", batch, "write"))
                    .filter(denied -> !denied.isEmpty())
                    .findFirst()
                    .flatMap(denied -> lacking(look, "key:write on " + Words.some(denied)));
        });
    }

    /** Those of the rights that their tokens lack, whether or not other rules might do. */
    public static List<String> lacking(List<Right> rights) {
        return rights.stream()
                .collect(Collectors.groupingBy(
                        right -> List.of(right.consul.configuredScope(), right.kind, right.access()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .flatMap(alike -> {
                    Right first = alike.get(0);
                    return Lists.partition(
                                    alike.stream().map(Right::name).distinct().toList(), MOST_QUESTIONS)
                            .stream()
                            .flatMap(
                                    names -> denied(first.consul, first.kindOnServer(), names, first.access()).stream())
                            .map(name -> first.kind + ":" + first.access() + (name.isEmpty() ? "" : " on " + name));
                })
                .toList();
    }

    private static Optional<Lack> lacking(Look look, String right) {
        return Optional.of(Lack.of(
                        "needs " + right + ", which the token lacks; `purlin privileges` lists the rules to grant"))
                .filter(lack -> !look.awaits(Demands.RIGHTS));
    }

    /** Consul's own interface asks the same endpoint which of its pages to show. */
    private static List<String> denied(Consul consul, String kind, List<String> names, String access) {
        ArrayNode questions = Json.array();
        names.forEach(name -> questions
                .addObject()
                .put("Resource", kind)
                .put("Segment", name)
                .put("Access", access)
                .setAll(consul.tenancyFields()));
        Endpoint authorize = consul.at("internal/acl/authorize");
        JsonNode answers = authorize.json(authorize.send("POST", Optional.of(Json.bytes(questions))));
        return IntStream.range(0, names.size())
                .filter(i -> !answers.path(i).path("Allow").asBoolean(true))
                .mapToObj(names::get)
                .toList();
    }
}
