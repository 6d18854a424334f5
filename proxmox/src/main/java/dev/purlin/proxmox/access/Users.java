package dev.purlin.proxmox.access;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Problems;
import dev.purlin.kit.Update;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Section;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

final class Users extends Holders<User> {
    static final String ROOT = "root@pam";
    private static final Section<User> SECTION = Section.of(User.class, "user", "access/users", Section.Trait.BLANKS);

    Users(Proxmox proxmox) {
        super(proxmox, SECTION, "user", User::acls);
    }

    static User.Found get(Proxmox proxmox, User.Get query) {
        return Records.with(
                SECTION.get(proxmox, query, User.Found.class),
                "acls",
                new Holder("user", query.userId()).grants(proxmox));
    }

    @Override
    public void review(Optional<User> recorded, User declared, Problems problems) {
        super.review(recorded, declared, problems);
        if (!ISO_8859_1.newEncoder().canEncode(declared.userId())) {
            problems.add(
                    "userId", "must keep to Latin-1; Proxmox would garble it, and every other ID with an accent too");
        }
        if (recorded.flatMap(User::password).isPresent() && declared.password().isEmpty()) {
            problems.warn("password", "cannot be unset, so the user keeps the last one");
        } else if (newPassword(recorded.orElse(declared), declared).isPresent()
                && proxmox.settings().apiToken().isPresent()) {
            problems.add(
                    "password", "cannot be changed with an API token; log the provider in with username and password");
        }
    }

    @Override
    protected List<Need> alsoNeeds(Act act, User user, Look look) {
        Privilege realm = Privilege.on(
                proxmox, "/access/realm/" + user.userId().replaceFirst("(?s).*@", ""), "Realm.AllocateUser");
        return Stream.concat(
                        super.alsoNeeds(act, user, look).stream(),
                        Stream.of(realm).filter(need -> act == Act.CREATE || act == Act.DELETE))
                .toList();
    }

    @Override
    protected Params updating(JsonNode json, User live, Update<User> update) {
        return super.updating(json, live, update).without("password");
    }

    @Override
    public void update(Update<User> update) {
        super.update(update);
        // Anyone but root must confirm the change with their own password, since Proxmox VE 8.2.
        newPassword(update.recorded(), update.declared())
                .or(() -> passwordAgain(update))
                .ifPresent(password -> proxmox.at("access/password")
                        .put(Params.of("userid", update.declared().userId())
                                .set("password", password)
                                .set(
                                        "confirmation-password",
                                        proxmox.settings()
                                                .password()
                                                .filter(own -> !proxmox.isRoot() && proxmox.isAtLeast(8, 2)))));
    }

    /** No read shows whether a failed update changed the password. An API token cannot have done so. */
    private Optional<String> passwordAgain(Update<User> update) {
        return update.declared()
                .password()
                .filter(password -> !password.isEmpty()
                        && update.resumes()
                        && proxmox.settings().apiToken().isEmpty());
    }

    private static Optional<String> newPassword(User recorded, User declared) {
        return declared.password()
                .filter(password -> !password.isEmpty() && !recorded.password().equals(declared.password()));
    }

    @Override
    protected boolean isBuiltIn(JsonNode entry) {
        return section.nameIn(entry).equals(ROOT);
    }

    @Override
    public List<Listed> strays(Supplier<List<Listed>> uncovered, Predicate<Address> covered) {
        return uncovered.get().stream()
                .filter(object -> !Holder.named(object.importId()).isCaller(proxmox))
                .toList();
    }
}
