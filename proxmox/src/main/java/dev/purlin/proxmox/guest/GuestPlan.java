package dev.purlin.proxmox.guest;

import com.google.common.collect.Sets;
import dev.purlin.kit.Effect;
import dev.purlin.kit.Lack;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Plan;
import dev.purlin.kit.Step;
import dev.purlin.proxmox.client.Loose;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Puts the changes to a guest in an order that keeps it running for as long as possible. It writes nothing. */
public final class GuestPlan<R extends Record & GuestRecord<R>> {
    private final GuestEditor editor;
    private final Changes<R> changes;
    private final StepNeeds<R> needs;
    private final Blame<?> blame;
    private final R target;
    private final Guest guest;
    private final boolean keepsRunning;
    private final List<Step> steps = new ArrayList<>();

    GuestPlan(GuestDriver<R> driver, GuestEditor editor, Changes<R> changes, GuestNeeds needs, boolean isNew) {
        this.needs = new StepNeeds<>(driver, editor, changes, needs, isNew);
        this.blame = needs.blame();
        this.editor = editor;
        this.changes = changes;
        this.target = changes.target();
        this.guest = editor.guest();
        this.keepsRunning = editor.isRunning() && target.power().letsRun();
    }

    /** Nothing that happens to a new guest is an effect worth a warning. */
    Plan ofNewGuest() {
        addAll(target.origin().map(Origin::storage).orElse(""));
        changes.afterFirstStart()
                .filter(step -> target.power() == Power.RUNNING)
                .ifPresent(steps::add);
        return Plan.of(steps.stream()
                        .map(step -> Step.of(step.summary(), step.action()).needing(step.needs()))
                        .toList())
                .needing(needs.configuring());
    }

    /** {@code leftOff} is called if a failure may leave the guest off, though the program wants it running. */
    Plan ofChange(boolean preview, Runnable leftOff) {
        addAll("");
        Plan plan = Plan.of(steps).needing(needs.configuring());
        return preview || !keepsRunning || steps.isEmpty()
                ? plan
                : plan.onFailure(new Recovery(editor, changes, editor.foundInForce(), leftOff)::after);
    }

    Step migrating(String storage) {
        String route = " from " + guest.node() + " to " + target.nodeName();
        return Step.of(
                        "migrating " + guest + route,
                        () -> editor.migrate(target.nodeName(), changes.migration(storage)))
                .causing(List.of(Effect.Kind.MIGRATES.saying(guest + " will be migrated" + route)));
    }

    /** A node that is not known yet is empty. */
    boolean migrates() {
        return !target.nodeName().isEmpty() && !target.nodeName().equals(guest.node());
    }

    private void addAll(String landingStorage) {
        steps.addAll(changes.early());
        boolean stopped = addStop();
        steps.addAll(changes.removals());
        if (migrates()) {
            steps.add(migrating(landingStorage).needing(needs.migrating(!stopped)));
        }
        addVolumes();
        steps.addAll(changes.additions());
        if (!stopped) {
            Set<String> cold = changes.needingRestart();
            changes.takingEffect()
                    .map(step -> step.causing(restart(cold))
                            .needing(
                                    cold.isEmpty() || !target.handling().rebootAfterUpdate()
                                            ? List.of()
                                            : needs.starting()))
                    .ifPresent(steps::add);
        }
        steps.addAll(changes.late());
        Optional<String> pool = editor.found().pool(target.firstPool());
        if (!pool.equals(target.pool(pool))) {
            add(
                    "changing the pool of",
                    () -> editor.guest().changePool(pool, target.pool(pool)),
                    needs.changingPool(pool, target.pool(pool)));
        }
        if (target.power() == Power.TEMPLATE && !Loose.flag(editor.config().path("template"))) {
            add("making a template of", changes::makeTemplate, needs.makingTemplate());
        }
        if (target.power() == Power.RUNNING && stopped) {
            add("starting", editor::start, needs.starting());
        }
        if (target.power().letsRun() && !steps.isEmpty()) {
            add(
                    "waiting for",
                    () -> {
                        if (editor.hasBooted()) {
                            changes.awaitReady();
                        }
                    },
                    List.of());
        }
    }

    /** Returns whether the guest is off from here on. */
    private boolean addStop() {
        if (!editor.isRunning()) {
            return true;
        }
        Set<String> offline = keepsRunning ? changes.offline() : Set.of();
        if (keepsRunning && !target.handling().rebootAfterUpdate()) {
            if (!offline.isEmpty()) {
                var stopped = new Stopped(guest, blame.describe(offline));
                steps.add(Step.of("finding " + guest + " stopped", () -> {}).needing(List.of(stopped)));
            }
            return false;
        }
        // Devices that are on their way out could block a live migration, and the restart is due anyway.
        if (keepsRunning
                && offline.isEmpty()
                && !(migrates() && !changes.needingRestart().isEmpty())) {
            return false;
        }
        steps.add(Step.of("shutting down " + guest, () -> editor.shutDown(changes.shutdownTime()))
                .needing(needs.stopping())
                .causing(
                        keepsRunning
                                ? restart(Sets.union(changes.needingRestart(), offline))
                                : List.of(Effect.Kind.STOPS.saying(guest + " will be stopped, since "
                                        + (target.power() == Power.TEMPLATE
                                                ? "template is true"
                                                : "started is false")))));
        return true;
    }

    private record Stopped(Guest guest, String properties) implements Need {
        @Override
        public String property() {
            return "";
        }

        @Override
        public Optional<Lack> lack(Look look) {
            return Optional.of(Lack.of("cannot have " + properties + " changed while " + guest
                            + " runs; stop it first, or set rebootAfterUpdate"))
                    .filter(lack -> guest.isRunning());
        }

        @Override
        public boolean isGuard() {
            return true;
        }
    }

    private List<Effect> restart(Set<String> keys) {
        if (keys.isEmpty()) {
            return List.of();
        }
        return List.of(
                target.handling().rebootAfterUpdate()
                        ? Effect.Kind.RESTARTS.saying(
                                guest + " " + guest.kind().restarted + " to change " + blame.describe(keys))
                        : deferred(guest, blame.describe(keys)));
    }

    public static Effect deferred(Guest guest, String properties) {
        return Effect.Kind.DEFERS.saying(
                "the change to " + properties + " takes effect when " + guest + " is next rebooted");
    }

    /** A migration may carry a volume to its storage, or away from it. */
    private void addVolumes() {
        List<Changes.Move> moves = changes.moves();
        if (!moves.isEmpty() || migrates()) {
            steps.add(Step.of(
                            "moving the volumes of " + guest,
                            () -> changes.moves().forEach(editor::move))
                    .needing(needs.moving())
                    .causing(moves.stream()
                            .map(move -> Effect.Kind.DESTROYS.saying(
                                    move.slot() + " will be copied to " + move.storage() + ", and "
                                            + Volumes.describe(editor.found(), move.volume()) + " then destroyed"))
                            .toList()));
        }
        if (!changes.growths().isEmpty()) {
            add("growing the volumes of", () -> changes.growths().forEach(editor::grow), needs.growing());
        }
    }

    private void add(String doing, Runnable action, List<Need> needed) {
        steps.add(Step.of(doing + " " + guest, action).needing(needed));
    }
}
