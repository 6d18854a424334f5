package dev.purlin.proxmox.guest;

import java.time.Duration;

/** How a guest is handled, as opposed to what it is. Proxmox stores none of this. */
public interface Handling {
    /** The kinds of task that have a time limit. */
    enum Work {
        CREATE,
        CLONE,
        MIGRATE,
        MOVE,
        RESIZE,
        START,
        DESTROY
    }

    Duration limit(Work work);

    /** Whether a running guest may be restarted for a change. */
    default boolean rebootAfterUpdate() {
        return true;
    }

    default boolean purgeOnDestroy() {
        return true;
    }

    default boolean deleteUnreferencedDisksOnDestroy() {
        return false;
    }
}
