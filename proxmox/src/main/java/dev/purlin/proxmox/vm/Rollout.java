package dev.purlin.proxmox.vm;

import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Words;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.guest.Guest;
import dev.purlin.proxmox.guest.Guests;
import dev.purlin.proxmox.vm.config.Drive;
import dev.purlin.proxmox.vm.config.Hotplug;
import dev.purlin.proxmox.vm.config.Plan;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Carries out a plan on one VM, in an order that keeps it running for as long as possible. */
final class Rollout {
    private final Blueprint<?> target;
    private final Conduct conduct;
    private final Plan plan;
    private final Optional<String> pool;
    private final Editor editor;
    private boolean running;
    private boolean interrupted;
    private boolean booted;

    Rollout(Guests.Found found, Blueprint<?> target, Plan plan) {
        this.target = target;
        this.conduct = target.conduct();
        this.plan = plan;
        this.pool = found.pool(target.pool());
        this.editor = new Editor(found, conduct);
    }

    void ofNewVm() {
        configure(target.origin().map(Origin::storage).orElse(""));
        finish();
        if (running && conduct.reboot()) {
            restart();
            awaitAgent();
        }
    }

    /**
     * @param asked the keys that the program has changed, some of which an earlier attempt may have written
     * @param leftOff called if a failure may leave the VM off, though the program wants it running
     */
    void ofChange(Set<String> asked, Runnable leftOff) {
        running = guest().isRunning();
        boolean keepsRunning = running && target.power().letsRun();
        try {
            plan.borrowedResizes().forEach(resize -> editor.measure(resize, running));
            if (keepsRunning ? needsStop() : running) {
                shutDown();
            }
            configure("");
            if (running) {
                var changed = new HashSet<>(asked);
                changed.addAll(plan.keys());
                takeEffect(changed);
            }
            finish();
        } catch (ProviderException e) {
            if (keepsRunning && interrupted) {
                startAfter(e, leftOff);
            }
            throw e;
        }
    }

    private boolean needsStop() {
        Set<String> offline = plan.offline();
        // A pending change names the volume and its size as they were, and would bring them back.
        Set<String> altered = Stream.concat(
                        plan.moves(editor.config()).stream().map(Plan.Move::drive),
                        plan.resizes(editor.config()).stream().map(Plan.Resize::drive))
                .map(Drive::slot)
                .collect(Collectors.toSet());
        if (!altered.isEmpty()) {
            guest().pending().stream().filter(altered::contains).forEach(offline::add);
        }
        if (!conduct.rebootAfterUpdate()) {
            if (!offline.isEmpty()) {
                throw new ProviderException(offlineRefusal(guest(), offline));
            }
            return false;
        }
        // Devices that are on their way out could block a live migration, and the reboot is due anyway.
        return !offline.isEmpty() || (migrates() && !plan.needingRestart().isEmpty());
    }

    private void configure(String landingStorage) {
        editor.write(plan::unprotecting, running);
        editor.write(plan::removals, running);
        if (migrates()) {
            editor.migrate(target.nodeName(), running, plan.moves(editor.config()), landingStorage);
            if (!running) {
                Plan back = plan.cloudInitAgain(editor.config());
                editor.write(back::removals, false);
                editor.change(back, false);
            }
        }
        plan.moves(editor.config()).forEach(editor::move);
        plan.resizes(editor.config()).forEach(editor::resize);
        editor.change(plan, running);
        editor.write(plan::boot, running);
    }

    private boolean migrates() {
        return !guest().node().equals(target.nodeName());
    }

    private void takeEffect(Set<String> changed) {
        if (changed.isEmpty() && plan.borrowedResizes().isEmpty()) {
            return;
        }
        Set<String> waiting = guest().pending();
        waiting.retainAll(changed);
        plan.borrowedResizes().forEach(resize -> waiting.add(resize.drive().slot()));
        List<String> cloudInit = changed.stream().filter(Hotplug::isCloudInit).toList();
        boolean hasDrive = editor.config().cloudInitDrive().isPresent();
        if (hasDrive) {
            waiting.addAll(cloudInit);
        }
        if (waiting.isEmpty()) {
            return;
        }
        if (conduct.rebootAfterUpdate()) {
            restart();
            return;
        }
        if (hasDrive && !cloudInit.isEmpty()) {
            guest().at("cloudinit").put(Params.none());
        }
        Operation.warn(pendingWarning(guest(), waiting));
    }

    private void finish() {
        List<Plan.Resize> resizes = plan.lateResizes(editor.config());
        Set<String> pending = running && !resizes.isEmpty() ? guest().pending() : Set.of();
        resizes.stream()
                .filter(resize -> !pending.contains(resize.drive().slot()))
                .forEach(editor::resize);
        if (target.pool().isPresent()) {
            guest().changePool(pool, target.pool());
        }
        if (target.power() == Blueprint.Power.TEMPLATE && !editor.config().flag("template", false)) {
            guest().at("template")
                    .run(
                            "POST",
                            Params.none(),
                            "turning " + guest() + " into a template",
                            Conduct.seconds(conduct.timeoutCreate()));
        }
        if (target.power() == Blueprint.Power.RUNNING && !running) {
            start();
        }
        if (booted) {
            awaitAgent();
        }
    }

    /** Proxmox's own reboot gives up on a guest that ignores it, so one without an agent is stopped in the end. */
    private void restart() {
        interrupted = true;
        booted = true;
        if (Conduct.hasAgent(editor.config())
                && new GuestAgent(guest()).interfaces().isPresent()) {
            guest().reboot(Conduct.seconds(conduct.timeoutReboot()));
            editor.forget();
        } else {
            shutDown(Conduct.seconds(Math.min(conduct.timeoutReboot(), conduct.timeoutStopVm())));
            start();
        }
    }

    private void shutDown() {
        shutDown(conduct.shutdownTime(editor.config()));
    }

    private void shutDown(Duration time) {
        interrupted = true;
        guest().shutDown(time);
        running = false;
        editor.forget();
    }

    private void start() {
        guest().start(Conduct.seconds(conduct.timeoutStartVm()));
        running = true;
        booted = true;
        editor.forget();
    }

    private void startAfter(ProviderException failure, Runnable leftOff) {
        try {
            if (!guest().isRunning()) {
                start();
            }
        } catch (ProviderException e) {
            String mend = "start it yourself";
            if (target.power() == Blueprint.Power.RUNNING) {
                leftOff.run();
                mend = "the next `pulumi up` starts it";
            }
            throw new ProviderException(
                    failure.getMessage() + "\n" + guest() + " was shut down for this update and may still be off; "
                            + mend,
                    e);
        }
    }

    private void awaitAgent() {
        target.awaitedAgent().ifPresent(new GuestAgent(guest())::await);
    }

    private Guest guest() {
        return editor.guest();
    }

    static String pendingWarning(Guest guest, Set<String> keys) {
        return "the change to " + Words.some(keys) + " takes effect when " + guest + " is next rebooted";
    }

    static String offlineRefusal(Guest guest, Set<String> slots) {
        return Words.some(slots) + " cannot be changed while " + guest
                + " runs; stop it first, or set rebootAfterUpdate";
    }
}
