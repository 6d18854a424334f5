package dev.purlin.proxmox.guest;

/** The two kinds of guest. They share one range of IDs. */
public enum GuestKind {
    VM("qemu", "VM"),
    CONTAINER("lxc", "container");

    final String type;
    final String noun;

    GuestKind(String type, String noun) {
        this.type = type;
        this.noun = noun;
    }
}
