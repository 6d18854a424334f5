package dev.purlin.proxmox.guest;

/** The two kinds of guest. They share one range of IDs. */
public enum GuestKind {
    VM("qemu", "VM", "name", "images", "will be rebooted"),
    CONTAINER("lxc", "container", "hostname", "rootdir", "is restarted");

    final String type;
    final String noun;
    final String nameKey;
    final String content;
    final String restarted;

    GuestKind(String type, String noun, String nameKey, String content, String restarted) {
        this.type = type;
        this.noun = noun;
        this.nameKey = nameKey;
        this.content = content;
        this.restarted = restarted;
    }
}
