package dev.purlin.proxmox.guest;

import java.util.UUID;

/** An invisible mark in a new guest's description, by which it is known as ours until it is configured. */
public final class CreationMark {
    private static final String START = "<!-- being created by Pulumi: ";
    private static final String END = " -->";

    /** Matches any guest's mark. */
    public static final String REGEX = START + "[\\w-]+" + END;

    private CreationMark() {}

    /** A description that no other guest has. One that leaves no room for the mark is cut. */
    public static String addedTo(String description) {
        String mark = "\n\n" + START + UUID.randomUUID() + END;
        int kept = Math.min(description.codePointCount(0, description.length()), Description.LONGEST - mark.length());
        return (description.substring(0, description.offsetByCodePoints(0, kept)) + mark).strip();
    }
}
