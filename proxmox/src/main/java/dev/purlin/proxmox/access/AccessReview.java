package dev.purlin.proxmox.access;

import com.google.common.collect.Sets;
import dev.purlin.kit.AccessLines;
import dev.purlin.kit.AccessLines.Shift;
import dev.purlin.kit.Change;
import dev.purlin.kit.Effect;
import dev.purlin.kit.Look;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Words;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.Proxmox;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes one change of a preview in the run's {@link Permissions}, and says who gains and loses by it. */
record AccessReview(Permissions before, Permissions after, Look look) {
    static List<Effect> of(Proxmox proxmox, Change<? extends Record> change) {
        Optional<Record> old = change.before().map(Ref::known);
        Optional<Record> now = change.after().map(Record.class::cast);
        if (!change.problems().isKnown("")) {
            boolean grants = now.filter(resource -> resource instanceof Acl || old.isPresent())
                    .isPresent();
            return grants
                    ? List.of(Effect.Kind.NOTES_ACCESS.saying("who gains or loses access by this is not known yet"))
                    : List.of();
        }
        // The lists leave out, without a word, what the caller may not see.
        if (!Privilege.on(proxmox, "/access", "Sys.Audit").isHeld(change.look())
                || !Privilege.on(proxmox, "/access/groups", "Sys.Audit", "User.Modify")
                        .isHeld(change.look())) {
            return proxmox.once("access lists refused", AtomicBoolean::new).getAndSet(true)
                    ? List.of()
                    : List.of(
                            Effect.Kind.NOTES_ACCESS.saying(
                                    "the preview cannot say who gains or loses access, since that takes Sys.Audit on /access and below"));
        }
        Permissions permissions = proxmox.once("permissions", () -> Permissions.read(proxmox));
        return proxmox.turns().take("access review", () -> {
            Permissions before = permissions.copy();
            boolean stays = now.isPresent() && old.map(AccessReview::identity).equals(now.map(AccessReview::identity));
            old.ifPresent(resource -> withdraw(permissions, resource, stays));
            now.ifPresent(resource -> add(permissions, resource));
            return new AccessReview(before, permissions, change.look()).effects();
        });
    }

    private static List<Value> identity(Record resource) {
        return Shape.of(resource.getClass()).keys().stream()
                .map(key -> Records.toValue(resource).get(key.name()))
                .toList();
    }

    /** A holder that {@code stays} keeps the grants that other resources gave it. */
    private static void withdraw(Permissions all, Record resource, boolean stays) {
        if (resource instanceof Acl acl) {
            all.revoke(acl.holder(), acl.grant());
        } else if (resource instanceof Role role) {
            all.roles().remove(role.roleId());
        } else if (resource instanceof UserToken token) {
            all.tokens().remove(token.userId() + "!" + token.tokenName());
        } else if (resource instanceof User user) {
            all.groups().remove(user.userId());
            withdraw(all, new Holder("user", user.userId()), user.acls(), stays);
        } else if (resource instanceof Group group) {
            withdraw(all, new Holder("group", group.groupId()), group.acls(), stays);
        }
    }

    private static void withdraw(Permissions all, Holder holder, Set<Grant> declared, boolean stays) {
        declared.forEach(grant -> all.revoke(holder, grant));
        if (!stays) {
            all.grants().row(holder).clear();
        }
    }

    private static void add(Permissions all, Record resource) {
        if (resource instanceof Acl acl) {
            all.grant(acl.holder(), acl.grant());
        } else if (resource instanceof Role role) {
            all.roles().put(role.roleId(), role.privileges());
        } else if (resource instanceof UserToken token) {
            all.tokens().put(token.userId() + "!" + token.tokenName(), token.privilegesSeparation());
        } else if (resource instanceof User user) {
            if (user.profile().enabled()) {
                all.groups().put(user.userId(), user.profile().groups());
            }
            user.acls().forEach(grant -> all.grant(new Holder("user", user.userId()), grant));
        } else if (resource instanceof Group group) {
            group.acls().forEach(grant -> all.grant(new Holder("group", group.groupId()), grant));
        }
    }

    private List<Effect> effects() {
        var lines = new AccessLines();
        Set<String> peopled = Stream.of(before, after)
                .flatMap(side -> side.groups().values().stream())
                .flatMap(Set::stream)
                .collect(Collectors.toSet());
        Stream.of(before, after)
                .flatMap(side -> Stream.of(
                                side.groups().keySet().stream().map(user -> new Holder("user", user)),
                                side.tokens().keySet().stream().map(token -> new Holder("token", token)),
                                side.grants().rowKeySet().stream()
                                        .filter(holder ->
                                                holder.type().equals("group") && !peopled.contains(holder.name())))
                        .flatMap(holders -> holders))
                .distinct()
                .filter(this::isConcerned)
                .forEach(holder -> lines.add(label(holder), hadNothing(holder), shifts(holder)));
        return lines.effects();
    }

    private boolean isConcerned(Holder holder) {
        return sources(holder)
                .anyMatch(source -> isRegranted(source)
                        || !Objects.equals(
                                before.groups().get(source.name()),
                                after.groups().get(source.name()))
                        || !Objects.equals(
                                before.tokens().get(source.name()),
                                after.tokens().get(source.name())));
    }

    private boolean isRegranted(Holder holder) {
        return !before.grants().row(holder).equals(after.grants().row(holder))
                || after.grants().row(holder).values().stream()
                        .flatMap(held -> held.keySet().stream())
                        .anyMatch(role -> !Objects.equals(
                                before.roles().get(role), after.roles().get(role)));
    }

    private Stream<Holder> sources(Holder holder) {
        return Stream.concat(before.sources(holder), after.sources(holder)).distinct();
    }

    private boolean hadNothing(Holder holder) {
        return !holder.name().startsWith(Users.ROOT)
                && probes(holder)
                        .allMatch(path -> before.privileges(holder, path).isEmpty());
    }

    private String label(Holder holder) {
        if (holder.type().equals("group")) {
            return named(holder) + " (which has no members)";
        }
        Set<Holder> was = before.sources(holder).collect(Collectors.toSet());
        Set<Holder> is = after.sources(holder).collect(Collectors.toSet());
        return named(holder)
                + sources(holder)
                        .filter(source -> source.type().equals("group")
                                && (isRegranted(source) || was.contains(source) != is.contains(source)))
                        .map(group -> " (through " + named(group) + ")")
                        .sorted()
                        .findFirst()
                        .orElse("");
    }

    private String named(Holder holder) {
        return holder.type() + " `" + shown(holder.name()) + "`";
    }

    private String shown(String text) {
        return look.isSecret(text) ? "[secret]" : text;
    }

    /** Each path with a grant that bears on the holder, and what lies below it. */
    private Stream<String> probes(Holder holder) {
        return Stream.concat(
                        Stream.of("/"),
                        sources(holder)
                                .flatMap(source -> Stream.of(before, after)
                                        .flatMap(side -> side.grants().row(source).keySet().stream())))
                .distinct()
                .sorted()
                .flatMap(path -> Stream.of(path, path + "/"));
    }

    private List<Shift> shifts(Holder holder) {
        var shifts = new ArrayList<Shift>();
        List<String> probes = probes(holder).toList();
        for (boolean gains : List.of(true, false)) {
            Permissions more = gains ? after : before;
            Permissions less = gains ? before : after;
            Function<String, Set<String>> moved = path ->
                    new TreeSet<>(Sets.difference(more.privileges(holder, path), less.privileges(holder, path)));
            for (int i = 0; i < probes.size(); i += 2) {
                String path = probes.get(i);
                Set<String> here = moved.apply(path);
                Set<String> below = moved.apply(path + "/");
                Set<String> above = path.equals("/")
                        ? Set.of()
                        : moved.apply(path.substring(0, Math.max(1, path.lastIndexOf('/'))) + "/");
                if (here.equals(below) && !here.equals(above)) {
                    shift(holder, gains, here, path, "`" + shown(path) + "` and below")
                            .ifPresent(shifts::add);
                } else if (!here.equals(below)) {
                    shift(holder, gains, here.equals(above) ? Set.of() : here, path, "`" + shown(path) + "`")
                            .ifPresent(shifts::add);
                    shift(
                                    holder,
                                    gains,
                                    below.equals(above) ? Set.of() : below,
                                    path + "/",
                                    "all below `" + shown(path) + "`")
                            .ifPresent(shifts::add);
                }
            }
        }
        return shifts;
    }

    private Optional<Shift> shift(Holder holder, boolean gains, Set<String> privileges, String path, String where) {
        Set<String> all = after.roles().getOrDefault(Permissions.ADMINISTRATOR, Set.of());
        boolean whole = (gains ? after : before).privileges(holder, path).equals(all);
        String what = whole && (gains || privileges.equals(all)) ? Permissions.ADMINISTRATOR : Words.some(privileges);
        return Optional.of(new Shift(
                        gains, what + " on " + where, gains && (whole || privileges.contains("Permissions.Modify"))))
                .filter(shift -> !privileges.isEmpty());
    }
}
