package dev.purlin.simulator.firewall;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Digest;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The entries of IP sets. */
record IpsetRoutes(Scope scope) {
    private static final String LIST = "/ipset/{name}";
    private static final String ITEM = LIST + "/{cidr...}";
    private static final Schema NAMED = Notation.schema("cidr!:member");
    private static final Schema ENTRY = NAMED.and("nomatch:bool comment");

    void register(Routes routes) {
        scope.read(routes, LIST).returns(call -> shown(call));
        scope.read(routes, ITEM).takes(NAMED).returns(call -> shown(call).get(indexOf(call)));
        scope.write(routes, "POST", LIST, ENTRY, this::add);
        scope.write(
                routes,
                "PUT",
                ITEM,
                ENTRY.and(Notation.DIGEST),
                call -> guarded(call).set(indexOf(call), entry(call.text("cidr"), call)));
        scope.write(
                routes,
                "DELETE",
                ITEM,
                NAMED.and(Notation.DIGEST),
                call -> guarded(call).removeIf(entry -> cidr(entry).equals(call.text("cidr"))));
    }

    private void add(Call call) {
        List<ObjectNode> entries = entries(call);
        String given = call.text("cidr");
        boolean alias = given.matches(Notation.ALIAS);
        missingAlias(call, given).ifPresent(text -> {
            throw ApiError.failure(text);
        });
        String cidr = alias ? given : Notation.shortened(Notation.cleaned(given));
        if (entries.stream().map(IpsetRoutes::cidr).anyMatch(cidr::equals)) {
            throw ApiError.parameter("cidr", "address '" + cidr + "' already exists");
        }
        if (cidr.matches(".*/0+")) {
            throw ApiError.parameter("cidr", "a zero prefix is not allowed in ipset entries");
        }
        entries.add(entry(cidr, call));
        entries.sort(Comparator.comparing(IpsetRoutes::cidr));
    }

    private Optional<String> missingAlias(Call call, String cidr) {
        return Optional.of("no such alias '" + cidr.replaceFirst(".*/", "") + "'")
                .filter(text ->
                        cidr.matches(Notation.ALIAS) && scope.alias(call, cidr).isEmpty());
    }

    private List<ObjectNode> shown(Call call) {
        List<ObjectNode> shown = Ruleset.withDigest(entries(call));
        shown.forEach(entry ->
                missingAlias(call, cidr(entry)).ifPresent(text -> entry.set("errors", Json.object("cidr", text))));
        return shown;
    }

    private List<ObjectNode> entries(Call call) {
        return SectionLists.IPSETS.section(scope, call).items;
    }

    private List<ObjectNode> guarded(Call call) {
        call.checkDigest(Digest.of(entries(call)));
        return entries(call);
    }

    private int indexOf(Call call) {
        int index = entries(call).stream().map(IpsetRoutes::cidr).toList().indexOf(call.text("cidr"));
        if (index < 0) {
            throw ApiError.parameter("cidr", "no such IP/Network");
        }
        return index;
    }

    private static ObjectNode entry(String cidr, Call call) {
        return Json.object(
                "cidr",
                cidr,
                "nomatch",
                call.flag("nomatch") ? 1 : null,
                "comment",
                Ruleset.comment(call.text("comment")));
    }

    private static String cidr(ObjectNode entry) {
        return entry.path("cidr").asText();
    }
}
