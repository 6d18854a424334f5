package dev.purlin.proxmox.snapshot;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.format.Format;
import dev.purlin.proxmox.guest.Description;
import java.util.Optional;

@Doc("A snapshot of a VM or a container. Deleting it never rolls the guest back.")
@ImportId("<VM ID>/<name>")
record Snapshot(
        @Doc("The guest, on whichever node it is.") @Key @Replaces @Range(min = 100, max = 999_999_999)
        int vmId,

        @Doc("Its name: a letter, and then 1 to 39 letters, digits, `-` or `_`.")
        @Key
        @Replaces
        @AutoName
        @As(Name.class)
        String name,

        @Doc("What it is for.") @As(Description.class) Optional<String> description,

        @Doc("Also saves the memory of a VM, if that is running.") @Replaces @Default("false")
        boolean includeRam,

        @Doc("When it was taken, in RFC 3339.") @Output(stable = true)
        String time) {
    public static final class Name implements Format {
        @Override
        public String canonical(String text) {
            if (!text.matches("[A-Za-z][\\w-]{1,39}") || text.matches("current|vzdump|(?i)pending")) {
                throw new IllegalArgumentException(
                        "must be a letter and then 1 to 39 letters, digits, - or _, and none of current, pending and vzdump");
            }
            return text;
        }
    }
}
