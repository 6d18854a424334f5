package dev.purlin.proxmox.guest;

/** The state that a guest is to be left in. */
public enum Power {
    RUNNING,
    STOPPED,
    TEMPLATE,
    AS_IT_IS;

    public static Power of(boolean template, boolean started) {
        return template ? TEMPLATE : started ? RUNNING : STOPPED;
    }

    boolean letsRun() {
        return this == RUNNING || this == AS_IT_IS;
    }
}
