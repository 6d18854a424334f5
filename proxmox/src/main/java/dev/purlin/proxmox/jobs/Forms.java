package dev.purlin.proxmox.jobs;

import dev.purlin.proxmox.format.Patterned;

/** The kinds of text in jobs. */
public final class Forms {
    private Forms() {}

    /** A guest's ID. */
    public static final class GuestId extends Patterned {
        public GuestId() {
            super("[1-9]\\d{2,8}", "a guest's ID, from 100 up");
        }
    }

    /** A replication job's ID. */
    public static final class ReplicationId extends Patterned {
        public ReplicationId() {
            super("[1-9]\\d{2,8}-(0|[1-9]\\d{0,8})", "the guest's ID, a hyphen and the job's number, as in 100-0");
        }
    }

    /** How many backups to keep, or for {@code keep-all} whether to. */
    public static final class Count extends Patterned {
        public Count() {
            super("\\d{1,9}|true|false", "a whole number, such as 7");
        }

        @Override
        public String canonical(String text) {
            return switch (super.canonical(text)) {
                case "true" -> "1";
                case "false" -> "0";
                default -> text;
            };
        }
    }
}
