package dev.purlin.proxmox.realm;

import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Named;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.client.Section;
import dev.purlin.proxmox.format.EscapedComment;
import dev.purlin.proxmox.format.Patterned;
import java.util.Optional;

/** What every realm has. */
@Present
public record Realm(
        @Doc("The realm's name, which follows the `@` in its users' IDs.") @Key @Replaces @As(Realm.Name.class)
        String realm,

        @Doc("Whether the login form offers this realm first. Setting it clears it on every other realm.")
        @Named("default")
        @Shared
        @Default("false")
        boolean preselected,

        @Doc("The text that the login form shows for the realm.") @As(EscapedComment.OneLine.class)
        Optional<String> comment) {

    static final String PATH = "access/domains";

    /** A realm's name. */
    public static final class Name extends Patterned {
        public Name() {
            super(
                    "[A-Za-z][\\w.-]{1,31}",
                    "a letter followed by 1 to 31 letters, digits, dots, hyphens and underscores");
        }
    }

    /** Proxmox stores a blank value, and then drops the whole realm when it reads the file. */
    static void checkNotBlank(String property, String text, Problems problems) {
        if (text.isBlank()) {
            problems.add(property, "must not be blank");
        }
    }

    static <R extends Record> Section<R> section(Class<R> record, String type) {
        return Section.of(record, "realm", PATH, Section.Trait.DIGEST).typed(type);
    }
}
