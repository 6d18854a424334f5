package dev.purlin.proxmox.ha;

import dev.purlin.kit.format.Format;
import dev.purlin.proxmox.format.Patterned;

/** The kinds of name that HA objects have. */
public final class Names {
    private Names() {}

    /** The name of a group or a rule. */
    public static final class Name extends Patterned {
        public Name() {
            super("[A-Za-z][\\w-]+", "a letter followed by one or more letters, digits, hyphens and underscores");
        }
    }

    /** A guest as HA names it. */
    public static final class ResourceId extends Patterned {
        public ResourceId() {
            super("(vm|ct):[1-9]\\d{2,8}", "vm: or ct: followed by the guest's ID, as in vm:100");
        }
    }

    /** A requested state, of which Proxmox spells one in two ways. */
    public static final class RequestedState implements Format {
        @Override
        public String canonical(String text) {
            return text.equals("enabled") ? "started" : text;
        }
    }
}
