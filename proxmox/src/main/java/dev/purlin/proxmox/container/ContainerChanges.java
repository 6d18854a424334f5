package dev.purlin.proxmox.container;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Step;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Task;
import dev.purlin.proxmox.guest.Changes;
import dev.purlin.proxmox.guest.Detached;
import dev.purlin.proxmox.guest.Guest;
import dev.purlin.proxmox.guest.GuestEditor;
import dev.purlin.proxmox.guest.Handling;
import dev.purlin.proxmox.guest.Volumes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The changes to one container. The configuration goes first, and one stop serves all that needs one.
 *
 * @param finishPending whether changes that an earlier attempt left pending are a reason to restart
 */
record ContainerChanges(GuestEditor editor, ConfigDiff diff, boolean finishPending) implements Changes<Container> {
    @Override
    public Container target() {
        return diff.to();
    }

    @Override
    public Params written() {
        return diff.changes();
    }

    @Override
    public Set<String> removedFirst() {
        return diff.changes().unsetNames();
    }

    @Override
    public List<Step> early() {
        var steps = new ArrayList<Step>();
        if (diff.from().protection() && !target().protection()) {
            // It would block the rest.
            steps.add(Step.of(
                    "unprotecting " + editor.guest(), () -> write(Params.none().unset("protection"))));
        }
        if (!diff.changes().isEmpty()) {
            steps.add(Step.of("configuring " + editor.guest(), () -> write(now().changes()))
                    .causing(diff.effects(editor.found())));
        }
        return steps;
    }

    private void write(Params changes) {
        if (!changes.isEmpty()) {
            editor.guest().at("config").put(editor.guarded(changes));
        }
    }

    private ConfigDiff now() {
        return new ConfigDiff(
                new Config(editor.guest().id(), editor.config(), diff.config().detached()), diff.from(), diff.to());
    }

    @Override
    public List<Step> additions() {
        return diff
                .rawChange()
                .map(property -> Step.of(
                        "writing the " + property + " of " + editor.guest(),
                        () -> LxcOption.write(editor.guest(), target().rawLines())))
                .stream()
                .toList();
    }

    @Override
    public void takeBack() {
        diff.rawChange()
                .ifPresent(
                        property -> LxcOption.write(editor.guest(), diff.from().rawLines()));
    }

    @Override
    public Map<String, String> detaching() {
        return diff.detached().stream()
                .collect(Collectors.toMap(Volume::path, volume -> Detached.note(volume.value()), (one, other) -> one));
    }

    @Override
    public List<Move> moves() {
        return now().volumes().stream()
                .filter(Volume::moves)
                .map(volume ->
                        new Move(volume.key(), volume.volid(), volume.storage().orElseThrow(), "", volume.property()))
                .toList();
    }

    @Override
    public List<Growth> growths() {
        return now().volumes().stream()
                .filter(Volume::grows)
                .map(volume -> new Growth(volume.key(), Size.print(volume.size().orElseThrow())))
                .toList();
    }

    @Override
    public Set<String> offline() {
        var keys = new LinkedHashSet<>(diff.cold());
        return keys.isEmpty() && finishPending ? editor.foundPending() : keys;
    }

    @Override
    public Params migration(String storage) {
        return Params.of(
                "target-storage",
                Volumes.mapping(editor.config(), moves(), editor.guest().on(target().nodeName()), storage));
    }

    @Override
    public Duration shutdownTime() {
        return target().handling().limit(Handling.Work.DESTROY);
    }

    /** The call starts a task without naming it, so it is looked up. */
    @Override
    public void makeTemplate() {
        Guest guest = editor.guest();
        guest.at("template").post(Params.none());
        JsonNode newest = guest.proxmox()
                .at("nodes/{}/tasks", guest.node())
                .with("vmid", guest.id())
                .with("typefilter", "vztemplate")
                .with("source", "all")
                .get()
                .path(0);
        new Task(guest.proxmox(), newest.path("upid"))
                .await("making a template of " + guest, target().handling().limit(Handling.Work.CREATE));
    }

    @Override
    public void awaitReady() {
        Addresses.await(editor.guest(), target());
    }
}
