package dev.purlin.proxmox.access;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.collect.Table;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Who holds what on a cluster, and what follows from that by Proxmox's rules.
 *
 * @param grants the roles of each holder, by path, each with whether it propagates
 * @param groups those of each user who is enabled
 * @param tokens whether each token has separate privileges
 * @param members the paths of a pool's guests and storages
 */
record Permissions(
        Table<Holder, String, Map<String, Boolean>> grants,
        Map<String, Set<String>> roles,
        Map<String, Set<String>> groups,
        Map<String, Boolean> tokens,
        Set<String> pools,
        Function<String, Set<String>> members) {
    static final String ADMINISTRATOR = "Administrator";
    private static final String NO_ACCESS = "NoAccess";

    static Permissions read(Proxmox proxmox) {
        var members = new HashMap<String, Set<String>>();
        var all = new Permissions(
                HashBasedTable.create(),
                new HashMap<>(),
                new HashMap<>(),
                new HashMap<>(),
                Set.copyOf(proxmox.at("pools").get().findValuesAsText("poolid")),
                pool -> members.computeIfAbsent(pool, name -> membersOf(proxmox, name)));
        Holder.everyGrant(proxmox).forEach(entry -> all.grant(entry.getKey(), entry.getValue()));
        proxmox.at("access/roles")
                .get()
                .forEach(role ->
                        all.roles.put(role.path("roleid").asText(), Set.copyOf(Loose.list(role.path("privs")))));
        for (JsonNode user : proxmox.at("access/users").with("full", true).get()) {
            String id = user.path("userid").asText();
            if (!user.has("enable") || Loose.flag(user.path("enable"))) {
                all.groups.put(id, Set.copyOf(Loose.list(user.path("groups"))));
            }
            user.path("tokens")
                    .forEach(token -> all.tokens.put(
                            id + "!" + token.path("tokenid").asText(),
                            !token.has("privsep") || Loose.flag(token.path("privsep"))));
        }
        return all;
    }

    private static Set<String> membersOf(Proxmox proxmox, String pool) {
        try {
            return Pools.find(proxmox, pool).stream()
                    .flatMap(found -> found.members().stream())
                    .map(member -> Membership.of(pool, member))
                    .map(member -> (member.isGuest() ? "/vms/" : "/storage/") + member.member())
                    .collect(Collectors.toSet());
        } catch (ProxmoxException hidden) {
            return Set.of();
        }
    }

    Permissions copy() {
        return new Permissions(
                HashBasedTable.create(grants),
                new HashMap<>(roles),
                new HashMap<>(groups),
                new HashMap<>(tokens),
                pools,
                members);
    }

    void grant(Holder holder, Grant grant) {
        edit(holder, grant, held -> held.put(grant.roleId(), grant.propagate()));
    }

    void revoke(Holder holder, Grant grant) {
        edit(holder, grant, held -> held.remove(grant.roleId()));
    }

    /** Copies share the maps of roles, so none is changed in place. */
    private void edit(Holder holder, Grant grant, Consumer<Map<String, Boolean>> change) {
        var held = new HashMap<>(at(holder, AclPath.normal(grant.path())));
        change.accept(held);
        grants.put(holder, AclPath.normal(grant.path()), held);
    }

    private Map<String, Boolean> at(Holder holder, String path) {
        return Objects.requireNonNullElse(grants.get(holder, path), Map.of());
    }

    static Holder userOf(Holder token) {
        return new Holder("user", token.name().substring(0, token.name().lastIndexOf('!')));
    }

    private Stream<Holder> groupsOf(Holder user) {
        return groups.getOrDefault(user.name(), Set.of()).stream().map(group -> new Holder("group", group));
    }

    /** The holders whose grants bear on this one. */
    Stream<Holder> sources(Holder holder) {
        return Stream.concat(
                Stream.of(holder), holder.type().equals("token") ? sources(userOf(holder)) : groupsOf(holder));
    }

    /** A path that ends in a slash stands for those below it that have no grants of their own. */
    Set<String> privileges(Holder holder, String path) {
        if (holder.type().equals("token")) {
            Boolean separate = tokens.get(holder.name());
            Set<String> users = separate == null ? Set.of() : privileges(userOf(holder), path);
            return Boolean.TRUE.equals(separate) ? Sets.intersection(users, privilegesOf(roles(holder, path))) : users;
        }
        return holder.type().equals("user") && !groups.containsKey(holder.name())
                ? Set.of()
                : privilegesOf(roles(holder, path));
    }

    private Set<String> privilegesOf(Set<String> held) {
        return held.contains(NO_ACCESS)
                ? Set.of()
                : held.stream()
                        .flatMap(role -> roles.getOrDefault(role, Set.of()).stream())
                        .collect(Collectors.toSet());
    }

    /** With the roles on any pool that the path is a member of. */
    Set<String> roles(Holder holder, String path) {
        if (holder.name().equals(Users.ROOT)) {
            return Set.of(ADMINISTRATOR);
        }
        var held = new HashSet<>(along(holder, path));
        if (path.matches("/(vms|storage)/[^/]+")) {
            for (String pool : pools) {
                Set<String> onPool = along(holder, "/pool/" + pool);
                if (!held.containsAll(onPool) && members.apply(pool).contains(path)) {
                    held.addAll(onPool);
                }
            }
        }
        return held;
    }

    /** The deepest path with a grant that applies decides alone, and there the holder's own come before its groups'. */
    private Set<String> along(Holder holder, String path) {
        for (String at = path; ; at = at.substring(0, Math.max(1, at.lastIndexOf('/')))) {
            String here = at;
            Function<Holder, Stream<String>> applying = one ->
                    Maps.filterValues(at(one, here), propagates -> propagates || here.equals(path)).keySet().stream();
            Set<String> own = applying.apply(holder).collect(Collectors.toSet());
            Set<String> held =
                    own.isEmpty() ? groupsOf(holder).flatMap(applying).collect(Collectors.toSet()) : own;
            if (!held.isEmpty() || at.equals("/")) {
                return held;
            }
        }
    }
}
