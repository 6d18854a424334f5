package dev.purlin.proxmox.sdn;

/** An object that holds something, such as a tag or an address, that no other object may hold at the same time. */
interface Exclusive<R> {
    boolean collidesWith(R other);
}
