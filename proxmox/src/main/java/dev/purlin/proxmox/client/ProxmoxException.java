package dev.purlin.proxmox.client;

import dev.purlin.kit.request.RequestFailure;
import java.util.List;

/** A request or a task failed. Code decides by the kind, never by the text. */
public final class ProxmoxException extends RequestFailure {
    public enum Kind {
        /** The object is proven not to exist. A guest may still exist on another node. */
        MISSING,
        /** The name or ID is taken. */
        EXISTS,
        /** The digest is not that of the current configuration. */
        STALE,
        /** A lock was not free, the cluster had no quorum, or a proxy asked us to slow down; nothing was done. */
        LOCKED,
        /** The server or the node was not reached; nothing was done. */
        UNREACHABLE,
        /** The server may or may not have acted. */
        UNCERTAIN,
        /** The credentials were refused. */
        UNAUTHENTICATED,
        /** A privilege is missing, or only {@code root@pam} may do this. */
        DENIED,
        /** This version of Proxmox VE lacks the call. */
        UNSUPPORTED,
        /** The node lacks an optional part, such as Ceph. That proves nothing about an object. */
        NOT_SET_UP,
        /** The storage allows a guest no more protected backups. */
        TOO_MANY_PROTECTED,
        /** Any other refusal. */
        REJECTED
    }

    private final Kind kind;
    private final String said;

    ProxmoxException(Kind kind, String message, String said) {
        super(fateOf(kind), message);
        this.kind = kind;
        this.said = said;
    }

    private static Fate fateOf(Kind kind) {
        return switch (kind) {
            case UNREACHABLE -> Fate.UNREACHABLE;
            case LOCKED -> Fate.BUSY;
            case UNCERTAIN -> Fate.UNCERTAIN;
            case STALE -> Fate.STALE;
            case EXISTS -> Fate.EXISTS;
            default -> Fate.REFUSED;
        };
    }

    /** A read shows that someone else has written since the one that a plan was made from. */
    public static ProxmoxException stale(String message) {
        return new ProxmoxException(Kind.STALE, message, "");
    }

    /** A reply that was a success, and did not do what was asked. */
    public static ProxmoxException undone(String message) {
        return new ProxmoxException(Kind.REJECTED, message, "");
    }

    /** The failure of the larger work that this was part of, which is not to be tried again. */
    public ProxmoxException ending(String lead) {
        return new ProxmoxException(kind == Kind.UNCERTAIN ? kind : Kind.REJECTED, lead + ": " + getMessage(), said);
    }

    public Kind kind() {
        return kind;
    }

    public boolean is(Kind... kinds) {
        return List.of(kinds).contains(kind);
    }

    /** The server's own words, with each refused parameter as {@code name: text}. */
    public String said() {
        return said;
    }
}
