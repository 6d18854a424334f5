package dev.purlin.proxmox.vm;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Sets;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Step;
import dev.purlin.kit.Words;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.guest.Changes;
import dev.purlin.proxmox.guest.Guest;
import dev.purlin.proxmox.guest.GuestEditor;
import dev.purlin.proxmox.guest.GuestPlan;
import dev.purlin.proxmox.guest.Handling;
import dev.purlin.proxmox.guest.Volumes;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.ConfigDiff;
import dev.purlin.proxmox.vm.config.Hotplug;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The changes to one VM. */
final class VmChanges<R extends Record & VmRecord<R>> implements Changes<R> {
    private final GuestEditor editor;
    private final R target;
    private final ConfigDiff diff;
    private final VmWrites writes;
    private final VmVolumes volumes;
    private final Config found;
    private final Set<String> changed;

    /** {@code asked} are the keys that the program has changed, some of which a failed update may have written. */
    VmChanges(GuestEditor editor, R target, ConfigDiff diff, Set<String> asked) {
        this.editor = editor;
        this.target = target;
        this.diff = diff;
        this.writes = new VmWrites(editor, target.handling().limit(Handling.Work.CREATE));
        this.volumes = new VmVolumes(editor.guest().on(target.nodeName()), diff);
        this.found = writes.config();
        this.changed = Sets.union(asked, diff.keys());
    }

    @Override
    public R target() {
        return target;
    }

    @Override
    public Params written() {
        // What is removed first is written anew, not edited.
        ObjectNode rest = editor.found().config().<ObjectNode>deepCopy().remove(removedFirst());
        var afterRemovals = new Config(found.id(), rest);
        return diff.removals(found).and(diff.changes(afterRemovals)).and(diff.boot(found));
    }

    @Override
    public Set<String> removedFirst() {
        return diff.removals(found).unsetNames();
    }

    @Override
    public List<Step> early() {
        return diff.borrowedResizes().stream()
                .map(resize -> step("measuring " + resize.drive().slot() + " of", () -> writes.measure(resize)))
                .toList();
    }

    @Override
    public List<Step> removals() {
        return Stream.of(writing("unprotecting", diff::unprotecting), writing("removing devices from", diff::removals))
                .flatMap(Optional::stream)
                .map(step -> step.causing(volumes.effects(editor.found())))
                .toList();
    }

    @Override
    public List<Step> additions() {
        var steps = new ArrayList<Step>();
        if (!target.nodeName().equals(editor.guest().node())) {
            steps.add(step("placing the cloud-init drive of", this::bringCloudInitBack));
        }
        if (!diff.keys().isEmpty()) {
            steps.add(step("configuring", () -> {
                        writes.change(diff);
                        writes.write(diff::boot);
                    })
                    .causing(volumes.effects(editor.found())));
        }
        return steps;
    }

    private void bringCloudInitBack() {
        if (!editor.isRunning()) {
            ConfigDiff back = diff.cloudInitAgain(writes.config());
            writes.write(back::removals);
            writes.change(back);
        }
    }

    /** An image or an attached volume comes with a size of its own. */
    @Override
    public List<Step> late() {
        return diff.attached().isEmpty()
                ? List.of()
                : List.of(step("sizing the new disks of", () -> {
                    List<ConfigDiff.Resize> resizes = diff.lateResizes(writes.config());
                    Set<String> pending = editor.isRunning() && !resizes.isEmpty()
                            ? editor.guest().pending()
                            : Set.of();
                    resizes.stream()
                            .filter(resize -> !pending.contains(resize.drive().slot()))
                            .map(VmChanges::growth)
                            .forEach(editor::grow);
                }));
    }

    @Override
    public List<Move> moves() {
        return volumes.moves(writes.config());
    }

    @Override
    public List<Growth> growths() {
        return diff.resizes(writes.config()).stream().map(VmChanges::growth).toList();
    }

    private static Growth growth(ConfigDiff.Resize resize) {
        if (resize.shrinks()) {
            throw new ProviderException(resize.property() + " " + resize.refusal());
        }
        return new Growth(resize.drive().slot(), resize.gigabytes() + "G");
    }

    @Override
    public Set<String> offline() {
        Set<String> offline = diff.offline();
        // A pending change names the volume and its size as they were, and would bring them back.
        Stream.concat(moves().stream().map(Move::slot), growths().stream().map(Growth::slot))
                .filter(slot -> editor.foundPending().contains(slot))
                .forEach(offline::add);
        return offline;
    }

    @Override
    public Set<String> needingRestart() {
        Set<String> keys = diff.needingRestart();
        keys.addAll(waiting(Sets.difference(changed, diff.keys()), editor::foundPending));
        return keys;
    }

    /** Those of the keys that are stored, and that the running VM does not have yet. */
    private Set<String> waiting(Set<String> keys, Supplier<Set<String>> pending) {
        var waiting = new TreeSet<>(keys.isEmpty() ? keys : Sets.intersection(keys, pending.get()));
        diff.borrowedResizes().forEach(resize -> waiting.add(resize.drive().slot()));
        if (writes.config().cloudInitDrive().isPresent()) {
            waiting.addAll(Sets.filter(keys, Hotplug::isCloudInit));
        }
        return waiting;
    }

    @Override
    public Optional<Step> takingEffect() {
        Set<String> foreseen = needingRestart();
        return Optional.of(step("applying the changes to", () -> takeEffect(foreseen)))
                .filter(step -> !changed.isEmpty() || !diff.borrowedResizes().isEmpty());
    }

    private void takeEffect(Set<String> foreseen) {
        Set<String> waiting = waiting(changed, editor.guest()::pending);
        if (waiting.isEmpty()) {
            return;
        }
        if (target.handling().rebootAfterUpdate()) {
            restart();
            return;
        }
        if (waiting.stream().anyMatch(Hotplug::isCloudInit)) {
            editor.guest().at("cloudinit").put(Params.none());
        }
        // The plan has named those that it foresaw.
        Set<String> unforeseen = Sets.difference(waiting, foreseen);
        if (!unforeseen.isEmpty()) {
            Operation.warn(
                    GuestPlan.deferred(editor.guest(), Words.some(unforeseen)).text());
        }
    }

    @Override
    public Params migration(String storage) {
        return Params.of("online", editor.isRunning())
                .set("with-local-disks", true)
                .set("targetstorage", Volumes.mapping(editor.config(), moves(), volumes.guest(), storage));
    }

    @Override
    public Map<String, String> detaching() {
        return volumes.detaching(found);
    }

    @Override
    public Duration shutdownTime() {
        return target.handling().shutdownTime(writes.config());
    }

    @Override
    public Optional<Step> afterFirstStart() {
        Step rebooting = step("rebooting", () -> {
            restart();
            awaitReady();
        });
        return Optional.of(rebooting).filter(step -> target.handling().reboot());
    }

    /** Proxmox's own reboot gives up on a guest that ignores it, so one without an agent is stopped in the end. */
    private void restart() {
        VmHandling handling = target.handling();
        if (VmHandling.hasAgent(writes.config())
                && new GuestAgent(editor.guest()).interfaces().isPresent()) {
            editor.reboot(Duration.ofSeconds(handling.timeoutReboot()));
        } else {
            editor.shutDown(Duration.ofSeconds(Math.min(handling.timeoutReboot(), handling.timeoutStopVm())));
            editor.start();
        }
    }

    @Override
    public void makeTemplate() {
        Guest guest = editor.guest();
        guest.at("template")
                .run(
                        "POST",
                        Params.none(),
                        "turning " + guest + " into a template",
                        target.handling().limit(Handling.Work.CREATE));
    }

    @Override
    public void awaitReady() {
        target.awaitedAgent().ifPresent(new GuestAgent(editor.guest())::await);
    }

    private Optional<Step> writing(String doing, Function<Config, Params> part) {
        return Optional.of(step(doing, () -> writes.write(part)))
                .filter(step -> !part.apply(found).isEmpty());
    }

    private Step step(String doing, Runnable action) {
        return Step.of(doing + " " + editor.guest(), action);
    }
}
