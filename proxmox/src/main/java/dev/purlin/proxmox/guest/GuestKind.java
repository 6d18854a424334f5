package dev.purlin.proxmox.guest;

/** The two kinds of guest. They share one range of IDs. */
public enum GuestKind {
    VM("qemu", "VM", "qm", "name", "images", "will be rebooted"),
    CONTAINER("lxc", "container", "vz", "hostname", "rootdir", "is restarted");

    final String type;
    public final String noun;

    /** What the types of its tasks begin with. */
    final String tasks;

    final String nameKey;
    final String content;
    final String restarted;

    GuestKind(String type, String noun, String tasks, String nameKey, String content, String restarted) {
        this.type = type;
        this.noun = noun;
        this.tasks = tasks;
        this.nameKey = nameKey;
        this.content = content;
        this.restarted = restarted;
    }
}
