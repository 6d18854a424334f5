package dev.purlin.proxmox.container;

import com.google.common.collect.Maps;
import dev.purlin.kit.Create;
import dev.purlin.kit.Problems;
import dev.purlin.kit.Update;
import dev.purlin.kit.http.Request;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.guest.Changes;
import dev.purlin.proxmox.guest.Detached;
import dev.purlin.proxmox.guest.GuestDriver;
import dev.purlin.proxmox.guest.GuestEditor;
import dev.purlin.proxmox.guest.GuestKind;
import dev.purlin.proxmox.guest.GuestNeeds;
import dev.purlin.proxmox.guest.Guests;
import dev.purlin.proxmox.guest.Handling;
import dev.purlin.proxmox.guest.Volumes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What is particular to containers in the lifecycle of guests. */
record ContainerDriver(Proxmox proxmox) implements GuestDriver<Container> {
    @Override
    public GuestKind kind() {
        return GuestKind.CONTAINER;
    }

    @Override
    public List<String> identifiers(Guests.Found found) {
        Config config = Config.of(found);
        return config.keys("net").stream()
                .flatMap(key -> config.options(key).get("hwaddr").stream())
                .toList();
    }

    @Override
    public List<String> unmanaged(Container live, Guests.Found found) {
        return Unmanaged.of(live, Config.of(found));
    }

    @Override
    public Set<String> replaces(Container recorded, Container declared) {
        return recorded.template() && !declared.template() ? Set.of("template") : Set.of();
    }

    @Override
    public void reviewNew(Container declared, Optional<Guests.Found> source, Problems problems) {
        var diff = new ConfigDiff(Config.none(0), Config.orDefaults(Optional.empty(), Container.class), declared);
        var rights = new Rights(proxmox, problems);
        rights.checkSsh(diff);
        if (declared.origin().isPresent()) {
            if (declared.setup().userAccount().isPresent()) {
                problems.warn(
                        "initialization.userAccount",
                        "has no effect on a clone, which keeps the credentials of its source");
            }
            return;
        }
        if (declared.operatingSystem().isEmpty()) {
            problems.add("operatingSystem", "is missing; set it, or set clone or restore", "clone", "restore");
        }
        diff.check(problems);
        rights.checkRoot(declared, declared.options(diff.config()), Map.of());
    }

    @Override
    public Params initial(Container declared) {
        Params params = Params.none();
        if (declared.origin().isEmpty()) {
            params.set("ostemplate", declared.operatingSystem().map(Container.OperatingSystem::templateFileId))
                    .set("unprivileged", declared.unprivileged());
        }
        declared.options(Config.none(0)).forEach(params::set);
        return params;
    }

    @Override
    public Map<String, ?> keys(Container resource, Guests.Found found) {
        var keys = new HashMap<String, Object>(resource.options(Config.of(found)));
        resource.volumes(Config.of(found))
                .forEach(volume -> keys.put(volume.key(), List.of(volume.value(), volume.storage(), volume.size())));
        return keys;
    }

    @Override
    public void need(GuestNeeds needs, GuestNeeds.Use use, String key, String value) {
        new ContainerNeeds(needs, use, key, value).add();
    }

    @Override
    public List<String> ownVolumes(Guests.Found found) {
        return Maps.filterKeys(Volumes.keysOf(found.config()), Volumes::isKey).values().stream()
                .map(Volumes::id)
                .filter(id -> Volumes.isOwn(id, found.guest().id()))
                .sorted()
                .toList();
    }

    @Override
    public Request creating(Container declared, int id) {
        Params params = initial(declared);
        declared.setup().userAccount().map(Initialization.UserAccount::params).ifPresent(params::and);
        return Request.marking(params, params.get("description").orElse(""));
    }

    @Override
    public Request cloning(Container declared, Guests.Found source) {
        Config config = Config.of(source);
        return Request.marking(
                Params.of("hostname", Optional.of(declared.name()).filter(name -> !name.isEmpty())),
                config.description().orElse(""));
    }

    @Override
    public Changes<Container> finishing(Create<Container> create, GuestEditor editor) {
        Container live = create.declared().observe(editor.found(), false);
        Container target = create.over(live);
        if (target.unprivileged() != live.unprivileged()) {
            create.problems()
                    .add(
                            "unprivileged",
                            live.unprivileged()
                                    ? "must be true, as in the container that is cloned"
                                    : "cannot be set on a clone of a privileged container; clone another");
        }
        var diff = new ConfigDiff(Config.of(editor.found()), live, target);
        diff.check(create.problems());
        return new ContainerChanges(editor, diff, false);
    }

    @Override
    public boolean migrates(Container declared) {
        return declared.migrate().or(proxmox.settings()::migrateContainers).orElse(false);
    }

    @Override
    public Changes<Container> updating(Update<Container> update, GuestEditor editor, Detached detached) {
        Problems problems = update.problems();
        var config = new Config(editor.guest().id(), editor.found().config(), Optional.of(detached));
        Container live = update.recorded().observe(editor.found(), false);
        var diff = new ConfigDiff(config, live, update.onto(live));
        var rights = new Rights(proxmox, problems);
        rights.checkSsh(diff);
        diff.check(problems);
        rights.checkRoot(diff.to(), diff.to().options(config), live.options(config));
        diff.resizedElsewhere()
                .forEach(volid -> problems.warn(
                        "mountPoints",
                        "cannot resize " + volid + ", which is not the container's own; resize it where it belongs"));
        if (diff.migrates()
                && update.recorded()
                        .whereabouts()
                        .declaredNode()
                        .equals(Optional.of(diff.to().nodeName()))) {
            problems.warn(
                    "nodeName",
                    "takes " + editor.guest() + " back from " + live.nodeName()
                            + "; to leave it there, declare that node or ignore changes to nodeName");
        }
        // A failed attempt may have stored changes that now look made but still wait for a restart.
        boolean finishPending = update.resumes()
                || !new ConfigDiff(config, update.recorded(), update.declared())
                        .cold()
                        .isEmpty();
        return new ContainerChanges(editor, diff, finishPending);
    }

    @Override
    public void stopForGood(Container known, Guests.Found found) {
        found.guest().shutDown(known.handling().limit(Handling.Work.DESTROY));
    }
}
