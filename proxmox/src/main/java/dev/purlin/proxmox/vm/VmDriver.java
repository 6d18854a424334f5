package dev.purlin.proxmox.vm;

import dev.purlin.kit.Create;
import dev.purlin.kit.Problems;
import dev.purlin.kit.Update;
import dev.purlin.kit.http.Request;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.guest.Changes;
import dev.purlin.proxmox.guest.Detached;
import dev.purlin.proxmox.guest.Guest;
import dev.purlin.proxmox.guest.GuestDriver;
import dev.purlin.proxmox.guest.GuestEditor;
import dev.purlin.proxmox.guest.GuestKind;
import dev.purlin.proxmox.guest.GuestNeeds;
import dev.purlin.proxmox.guest.Guests;
import dev.purlin.proxmox.guest.Power;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.ConfigDiff;
import dev.purlin.proxmox.vm.config.Drive;
import dev.purlin.proxmox.vm.config.Reuse;
import dev.purlin.proxmox.vm.config.Settings;
import dev.purlin.proxmox.vm.device.Smbios;
import dev.purlin.proxmox.vm.device.UserAccount;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is particular to VMs in the lifecycle of guests. */
final class VmDriver<R extends Record & VmRecord<R>> implements GuestDriver<R> {
    private static final String KEEPS_CONTENT =
            "keeps its content, since importFrom fills only a new disk. To rebuild it from the image,"
                    + " replace the VM with `pulumi up --replace <URN>`, or name importFrom in the replaceOnChanges option";

    private final Proxmox proxmox;

    VmDriver(Proxmox proxmox) {
        this.proxmox = proxmox;
    }

    @Override
    public GuestKind kind() {
        return GuestKind.VM;
    }

    @Override
    public List<String> identifiers(Guests.Found found) {
        Config config = Config.of(found);
        return Stream.of(config.options(Smbios.KEY).text("uuid"), config.text("vmgenid"))
                .flatMap(Optional::stream)
                .toList();
    }

    @Override
    public List<String> unmanaged(R live, Guests.Found found) {
        return live.settings(Config.of(found)).unmentioned();
    }

    @Override
    public R widen(R recorded, R declared, Supplier<Optional<Guests.Found>> live) {
        return recorded.widenedTo(declared, () -> live.get().map(Config::of));
    }

    @Override
    public void reviewNew(R declared, Optional<Guests.Found> found, Problems problems) {
        Optional<Config> source = found.map(Config::of);
        Config start = source.orElseGet(() -> Config.none(0));
        var diff = new ConfigDiff(new Settings(start), declared.settings(start));
        declared.reviewNew(source, problems);
        diff.unusedImages()
                .forEach(disk -> problems.warn(
                        disk, "is a copy of the source's disk, so its image is not used; give the image a free slot"));
        new VmVolumes(
                        new Guest(
                                proxmox,
                                kind(),
                                declared.nodeName(),
                                declared.wantedId().orElse(0)),
                        diff)
                .check(start, source.isPresent() || declared.origin().isEmpty(), problems);
    }

    @Override
    public Params initial(R declared) {
        Config none = Config.none(0);
        var diff = new ConfigDiff(new Settings(none), expected(declared).settings(none));
        return diff.changes(none).and(diff.boot(none)).set(Smbios.KEY, "");
    }

    @Override
    public Map<String, ?> keys(R resource, Guests.Found found) {
        return resource.settings(Config.of(found)).byKey();
    }

    @Override
    public void need(GuestNeeds needs, GuestNeeds.Use use, String key, String value) {
        new VmNeeds(needs, use, key, value).add();
    }

    @Override
    public List<String> readingPrivileges(R known) {
        return known.awaitedAgent().isPresent() ? List.of("VM.GuestAgent.Audit") : List.of();
    }

    @Override
    public List<String> ownVolumes(Guests.Found found) {
        return Config.of(found).ownVolumes();
    }

    @Override
    public R expected(R declared) {
        return declared.narrowedTo(declared, Config.none(0));
    }

    /** Imports wait until the VM exists, since some of them cannot go through the API. */
    @Override
    public Request creating(R declared, int id) {
        Config none = Config.none(id);
        Settings all = declared.settings(none);
        var diff = new ConfigDiff(new Settings(none), all.only(Predicate.not(all.imports()::contains)));
        Params params = diff.changes(none).and(diff.boot(none));
        PropertyString smbios = PropertyString.parse(params.get(Smbios.KEY).orElse(""), "");
        String uuid = smbios.get("uuid").orElseGet(() -> UUID.randomUUID().toString());
        return new Request(
                params.set(Smbios.KEY, smbios.set("uuid", uuid)),
                made -> made.path(Smbios.KEY).asText().contains(uuid));
    }

    @Override
    public Request cloning(R declared, Guests.Found source) {
        Params params = Params.of("name", Optional.of(declared.name()).filter(name -> !name.isEmpty()));
        return Request.marking(params, Config.of(source).description().orElse(""));
    }

    @Override
    public Optional<List<String>> storagesToCloneAcross(Guests.Found source) {
        return Optional.of(
                Config.of(source).drives().stream().map(Drive::storage).toList());
    }

    @Override
    public Changes<R> finishing(Create<R> create, GuestEditor editor) {
        R declared = expected(create.declared());
        Config live = Config.of(editor.found());
        if (declared.origin().isEmpty()) {
            Settings all = declared.settings(Config.none(live.id()));
            return new VmChanges<>(
                    editor,
                    declared,
                    new ConfigDiff(new Settings(live), all.only(all.imports()::contains, live)),
                    Set.of());
        }
        R copy = declared.observe(editor.found(), false);
        R target = create.over(copy).completed(declared, live).narrowedTo(declared, live);
        // A password is never reported, so the copy only seems to have the declared one.
        Settings before = copy.settings(live).only(key -> !key.equals(UserAccount.PASSWORD));
        return new VmChanges<>(editor, target, new ConfigDiff(before, target.settings(live)), Set.of());
    }

    @Override
    public boolean migrates(R declared) {
        return declared.handling().migrate();
    }

    @Override
    public Changes<R> updating(Update<R> update, GuestEditor editor, Detached detached) {
        Problems problems = update.problems();
        R recorded = update.recorded();
        if (recorded.power() == Power.TEMPLATE && update.declared().power() != Power.TEMPLATE) {
            problems.add(
                    "template",
                    "cannot be undone; clone the template instead, or replace it with `pulumi up --replace`");
        }
        Config config = Config.of(editor.found());
        R live = recorded.observe(editor.found(), false);
        R target = update.onto(live).completed(update.given(), config).narrowedTo(update.given(), config);
        Settings before = live.settings(config).only(key -> !(update.resumes() && key.equals(UserAccount.PASSWORD)));
        Settings after = target.settings(config);
        var diff = new ConfigDiff(
                before,
                after,
                Reuse.between(before, after, detached, disk -> problems.isLeftOut(disk + ".datastoreId")));
        diff.staleBootDevices()
                .forEach((from, to) -> problems.add(
                        "bootOrders", "names " + from + ", whose disk moves to " + to + "; name that instead"));
        diff.unusedImages().forEach(disk -> problems.warn(disk, KEEPS_CONTENT));
        new VmVolumes(editor.guest(), diff).check(config, true, problems);
        Settings declared = update.declared().settings(config);
        Set<String> asked = Stream.concat(Stream.of(recorded), update.earlier().stream())
                .flatMap(state -> state.settings(config).differences(declared).stream())
                .collect(Collectors.toCollection(HashSet::new));
        if (editor.isRunning()
                && target.handling().rebootAfterUpdate()
                && !recorded.handling().rebootAfterUpdate()) {
            asked.addAll(editor.foundPending());
        }
        return new VmChanges<>(editor, target, diff, asked);
    }

    @Override
    public void stopForGood(R known, Guests.Found found) {
        VmHandling handling = known.handling();
        Config config = Config.of(found);
        if (handling.stopOnDestroy() || !VmHandling.hasAgent(config)) {
            found.guest().stop(Duration.ofSeconds(handling.timeoutStopVm()));
        } else {
            found.guest().shutDown(handling.shutdownTime(config));
        }
    }
}
