package dev.purlin.proxmox.guest;

import dev.purlin.kit.Delete;
import dev.purlin.kit.Effect;
import dev.purlin.kit.Lack;
import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Plan;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Step;
import dev.purlin.kit.request.RequestFailure;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.ProxmoxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** The plan that destroys one guest. */
final class Removal<R extends Record & GuestRecord<R>> {
    private final GuestDriver<R> driver;
    private final Delete<R> delete;
    private final Guests.Found found;
    private final Guest guest;
    private final Handling handling;
    private final BooleanSupplier exists;
    private boolean gone;
    private boolean stopped;

    /** {@code exists} looks for the guest afresh. */
    Removal(GuestDriver<R> driver, Delete<R> delete, Guests.Found found, BooleanSupplier exists) {
        this.driver = driver;
        this.delete = delete;
        this.found = found;
        this.guest = found.guest();
        this.handling = delete.ref().known().handling();
        this.exists = exists;
    }

    static Effect loss(Delete<?> delete, GuestKind kind, String volumes) {
        return Effect.Kind.DESTROYS.saying(delete.doing() + " the " + kind.noun + " destroys " + volumes);
    }

    /** The backup follows the stop, so that it misses nothing that the guest wrote. */
    Plan plan() {
        List<String> volumes = driver.ownVolumes(found).stream()
                .map(id -> Volumes.describe(found, id))
                .toList();
        var steps = new ArrayList<Step>();
        steps.add(Step.of("stopping " + guest, () -> unlessGone(this::stop))
                .needing(List.of(
                        GuestNeeds.on(guest, Optional.empty(), Privilege.Check.BY_PATH, "VM.Allocate"),
                        Need.of("", look -> protection().map(why -> Lack.of("cannot be destroyed: " + why)))))
                .causing(List.of(loss(
                        delete,
                        guest.kind(),
                        volumes.isEmpty() ? "no volume, since it has none of its own" : String.join(", ", volumes))))
                .causing(
                        delete.isPreview() && !volumes.isEmpty()
                                ? SafetyBackup.hint(guest.proxmox(), delete.look())
                                : List.of()));
        SafetyBackup.of(guest.proxmox(), guest.node(), delete.declaration(), delete.doing())
                .map(backup ->
                        backup.step(found, () -> stopped || delete.ref().known().power() == Power.RUNNING))
                .ifPresent(step -> steps.add(
                        new Step(step.summary(), step.needs(), step.effects(), false, () -> backUp(step.action()))));
        steps.add(Step.of(
                "destroying " + guest,
                () -> unlessGone(() -> guest.destroy(
                        handling.purgeOnDestroy(),
                        handling.deleteUnreferencedDisksOnDestroy(),
                        handling.limit(Handling.Work.DESTROY)))));
        return Plan.of(steps);
    }

    private Optional<String> protection() {
        return Optional.of(guest + " is protected; set protection to false and deploy before destroying it")
                .filter(why -> Loose.flag(found.config().path("protection")));
    }

    private void stop() {
        protection().ifPresent(why -> {
            throw new ProviderException(why);
        });
        guest.outwaitDestroy(handling.limit(Handling.Work.DESTROY));
        if (found.config().path("lock").asText().equals("backup")) {
            guest.outwait("vzdump", "waiting for the backup of " + guest, SafetyBackup.LIMIT);
        }
        if (guest.isRunning()) {
            driver.stopForGood(delete.ref().known(), found);
            stopped = true;
        }
    }

    private void backUp(Runnable backup) {
        try {
            unlessGone(backup);
        } catch (ProxmoxException e) {
            if (stopped && !RequestFailure.isUncertain(e)) {
                startAgain();
            }
            throw e;
        }
    }

    private void startAgain() {
        try {
            guest.start(handling.limit(Handling.Work.START));
        } catch (ProxmoxException e) {
            Operation.warn(guest + " was stopped for its backup, and is still off: " + e.getMessage());
        }
    }

    /** The task of an earlier run may take the guest away at any point, and its ID may then be another's. */
    private void unlessGone(Runnable work) {
        try {
            if (!gone) {
                work.run();
            }
        } catch (ProxmoxException e) {
            if (e.is(ProxmoxException.Kind.UNCERTAIN) || exists.getAsBoolean()) {
                throw e;
            }
            gone = true;
        }
    }
}
