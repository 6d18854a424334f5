package dev.purlin.simulator.firewall;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Digest;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The lists of security groups and of IP sets, which are made, renamed and deleted in the same way. */
enum SectionLists {
    GROUPS("/groups", "group", "Security group", "security group", 18),
    IPSETS("/ipset", "name", "IPSet", "IPSet", 64);

    private final String path;
    private final String key;
    private final String title;
    private final String noun;
    private final int longestName;

    SectionLists(String path, String key, String title, String noun, int longestName) {
        this.path = path;
        this.key = key;
        this.title = title;
        this.noun = noun;
        this.longestName = longestName;
    }

    void register(Routes routes, Scope scope) {
        String name = ":name(2.." + longestName + ") ";
        (this == GROUPS ? routes.get(scope.base + path).anyUser() : scope.read(routes, path))
                .returns(call -> Ruleset.withDigest(index(scope, call)));
        scope.write(
                routes,
                "POST",
                path,
                Notation.schema(key + "!" + name + "rename" + name + "comment" + Notation.DIGEST),
                call -> save(scope, call));
        scope.write(
                routes,
                "DELETE",
                path + "/{" + key + "}",
                Notation.schema(this == IPSETS ? "force:bool" : ""),
                call -> {
                    ApiError.failIf(
                            !section(scope, call).items.isEmpty() && !call.flag("force"),
                            title + " '" + call.text(key) + "' is not empty");
                    sections(scope, call).remove(call.text(key));
                });
    }

    /** The section in the call's path. A name with capitals finds nothing. */
    Ruleset.Section section(Scope scope, Call call) {
        return ApiError.found(
                sections(scope, call).get(call.text(key)), "no such " + noun + " '" + call.text(key) + "'");
    }

    private Map<String, Ruleset.Section> sections(Scope scope, Call call) {
        return this == GROUPS ? scope.file(call).groups : scope.file(call).ipsets;
    }

    private List<ObjectNode> index(Scope scope, Call call) {
        return sections(scope, call).entrySet().stream()
                .map(entry -> Json.object(key, entry.getKey(), "comment", Ruleset.comment(entry.getValue().comment)))
                .toList();
    }

    private void save(Scope scope, Call call) {
        Map<String, Ruleset.Section> sections = sections(scope, call);
        String name = call.text(key);
        String old = call.text("rename");
        if (!old.isEmpty()) {
            call.checkDigest(Digest.of(index(scope, call)));
            if (!sections.containsKey(old)) {
                throw ApiError.parameter(key, title + " '" + old + "' does not exist");
            }
        }
        if (sections.containsKey(name) && !name.equals(old)) {
            throw ApiError.parameter(
                    key, title + " '" + name + (old.isEmpty() ? "' already exists" : "' does already exist"));
        }
        Ruleset.Section section = Objects.requireNonNullElseGet(sections.remove(old), Ruleset.Section::new);
        section.comment = call.find("comment").orElse(section.comment);
        sections.put(Ruleset.key(name), section);
        if (this == GROUPS) {
            call.cluster()
                    .part(Rulesets.class)
                    .all()
                    .flatMap(file -> file.rules.stream())
                    .filter(rule -> rule.path("type").asText().equals("group")
                            && rule.path("action").asText().equals(old))
                    .forEach(rule -> rule.put("action", name));
        }
    }
}
