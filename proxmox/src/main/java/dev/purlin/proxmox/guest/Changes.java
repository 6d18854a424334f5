package dev.purlin.proxmox.guest;

import dev.purlin.kit.Step;
import dev.purlin.proxmox.client.Params;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What takes one guest to its target, in the terms of its kind. {@link GuestPlan} puts the parts in order. Each part is
 * planned from the configuration that was found, and spelled out again when its turn comes, since earlier steps rename
 * volumes.
 */
public interface Changes<R extends Record & GuestRecord<R>> {
    /** A volume that is to go to another storage or format; an empty format leaves the choice to Proxmox. */
    record Move(String slot, String volume, String storage, String format, String property) {}

    /** A volume that is to grow. The size is as Proxmox takes it. */
    record Growth(String slot, String size) {}

    R target();

    /** All that is set or unset in the configuration that was found. */
    Params written();

    /** The keys that are gone by the time of a migration. */
    default Set<String> removedFirst() {
        return Set.of();
    }

    /** Writes that come before any stop, so that a refusal costs no downtime. */
    List<Step> early();

    /** Writes that come before a migration, which what they remove could block. */
    default List<Step> removals() {
        return List.of();
    }

    /** Writes that come once the volumes are in their places. */
    List<Step> additions();

    /** Writes that come after any restart. */
    default List<Step> late() {
        return List.of();
    }

    /** The moves that the editor's present configuration still calls for. */
    List<Move> moves();

    /** The same for growth. */
    List<Growth> growths();

    /** The keys that cannot be changed while the guest runs. */
    Set<String> offline();

    /** The keys whose change is expected to take effect only at the next start. */
    default Set<String> needingRestart() {
        return Set.of();
    }

    /** The step that asks Proxmox which changes wait for a restart after all, and sees to them. */
    default Optional<Step> takingEffect() {
        return Optional.empty();
    }

    /** The parameters of a migration. Volumes that no move names go to the storage, unless that is empty. */
    Params migration(String storage);

    /** Those of the way back, for a guest that cannot start where it went. */
    default Params migrationBack() {
        return Params.none();
    }

    /** Undoes what the API cannot write. */
    default void takeBack() {}

    /** The volumes that leave their places and may be wanted back, as {@link Detached} notes them. */
    Map<String, String> detaching();

    Duration shutdownTime();

    /** What a new guest is asked to go through once it has first come up. */
    default Optional<Step> afterFirstStart() {
        return Optional.empty();
    }

    void makeTemplate();

    /** Waits for a guest that has just been started to come up. */
    void awaitReady();
}
