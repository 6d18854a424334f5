package dev.purlin.proxmox.vm;

import dev.purlin.kit.Create;
import dev.purlin.kit.Lifecycle;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Problems;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.guest.Guest;
import dev.purlin.proxmox.guest.GuestKind;
import dev.purlin.proxmox.guest.Guests;
import dev.purlin.proxmox.guest.Placement;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Plan;
import dev.purlin.proxmox.vm.config.Settings;
import dev.purlin.proxmox.vm.device.UserAccount;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The lifecycle of every resource that is a virtual machine. */
final class Vms<R extends Record & Blueprint<R>> implements Lifecycle<R> {
    private final Proxmox proxmox;
    private final Guests guests;
    private final boolean listed;

    /** Every VM can be any of the resources, so only the one that covers all its devices is {@code listed}. */
    Vms(Proxmox proxmox, boolean listed) {
        this.listed = listed;
        this.proxmox = proxmox;
        this.guests = new Guests(proxmox, GuestKind.VM);
    }

    @Override
    public String create(Create<R> create) {
        R declared = create.declared().narrowedTo(create.declared(), Config.none(0));
        create.reached(declared);
        var birth = new Birth(guests, declared, id -> create.exists(Integer.toString(id)));
        Guest guest = declared.origin().map(birth::cloneOf).orElseGet(birth::fromNothing);
        try {
            proxmox.guarded(() -> finish(create, declared, guest.id(), guest.node()));
        } catch (ProviderException e) {
            recordHalfMade(create, declared, guest);
            throw e;
        }
        return Integer.toString(guest.id());
    }

    private void finish(Create<R> create, R declared, int id, String node) {
        Guests.Found found = guests.find(id, node)
                .orElseThrow(() -> new ProviderException("VM " + id + " vanished while it was being created"));
        Config live = Config.of(found);
        R target = declared;
        Plan plan;
        if (declared.origin().isPresent()) {
            R copy = declared.observe(found, false);
            target = create.over(copy).completed(declared, live).narrowedTo(declared, live);
            // A password is never reported, so the copy only seems to have the declared one.
            plan = new Plan(copy.settings(live).only(key -> !key.equals(UserAccount.PASSWORD)), target.settings(live));
        } else {
            plan = Birth.remainder(declared, live);
        }
        new Rollout(found, target, plan).ofNewVm();
    }

    /** With the truth in the state, the next update does just what is left. */
    private void recordHalfMade(Create<R> create, R declared, Guest guest) {
        try {
            guests.find(guest.id(), guest.node()).ifPresent(found -> create.reached(declared.observe(found, false)));
        } catch (ProviderException unreadable) {
            // The declared state is recorded instead, and the first failure is the one to show.
        }
    }

    @Override
    public Ref<R> locate(Ref<R> given) {
        return guests.locate(given);
    }

    @Override
    public Optional<R> read(Ref<R> ref) {
        ref.known().readTimeout().ifPresent(Operation.current()::stopAfter);
        return find(ref).map(found -> {
            R live = ref.known().observe(found, !ref.isRecorded());
            if (!ref.isRecorded()) {
                found.guest().warnOfUnmanaged(live.settings(Config.of(found)).unmentioned());
            }
            return live;
        });
    }

    @Override
    public R widen(R recorded, R declared) {
        return recorded.widenedTo(
                declared,
                () -> recorded.knownId()
                        .flatMap(id -> guests.find(id, recorded.nodeName()))
                        .map(Config::of));
    }

    private Optional<Guests.Found> find(Ref<R> ref) {
        R known = ref.known();
        return guests.find(guests.number(ref.id()), known.nodeName()).filter(found -> {
            boolean reused = known.memo().isOfAnotherThan(Config.of(found), known.name());
            if (reused) {
                Operation.warn(known.name() + " is gone, and its ID " + ref.id()
                        + " is now another VM's, which is left alone");
            }
            return !reused;
        });
    }

    /** A failure leaves the settings in the state as they were: the next attempt finds some of its changes made. */
    @Override
    public void update(Update<R> update) {
        guests.edit(() -> {
            Guests.Found found = find(update.ref()).orElseThrow(update::gone);
            Config config = Config.of(found);
            if (update.declared()
                    .wantedId()
                    .filter(id -> id > 0 && id != config.id())
                    .isPresent()) {
                throw new ProviderException(
                        "this is " + found.guest() + ", and an ID cannot change; declare that one, or replace the VM");
            }
            R live = update.recorded().observe(found, false);
            R target = update.onto(live).completed(update.given(), config).narrowedTo(update.given(), config);
            Settings before =
                    live.settings(config).only(key -> !(update.resumes() && key.equals(UserAccount.PASSWORD)));
            Settings after = target.settings(config);
            var plan = new Plan(before, after);
            Set<String> asked = update.recorded()
                    .settings(config)
                    .differences(update.declared().settings(config));
            new Rollout(found, target, plan)
                    .ofChange(asked, () -> update.reached(Records.with(update.recorded(), "started", false)));
            update.reached(
                    Records.with(target, "declaredNode", update.declared().nodeName()));
        });
    }

    @Override
    public void delete(Ref<R> ref) {
        Conduct conduct = ref.known().conduct();
        guests.remove(() -> find(ref), found -> {
            Guest guest = found.guest();
            Config config = Config.of(found);
            if (config.flag("protection", false)) {
                throw new ProviderException(
                        guest + " is protected; set protection to false and deploy before destroying it");
            }
            if (guest.isRunning()) {
                if (conduct.stopOnDestroy() || !Conduct.hasAgent(config)) {
                    guest.stop(Conduct.seconds(conduct.timeoutStopVm()));
                } else {
                    guest.shutDown(conduct.shutdownTime(config));
                }
            }
            guest.destroy(
                    conduct.purgeOnDestroy(),
                    conduct.deleteUnreferencedDisksOnDestroy(),
                    Conduct.seconds(Math.max(conduct.timeoutStopVm(), conduct.timeoutShutdownVm())));
        });
    }

    @Override
    public void review(Optional<R> recorded, R declared, Problems problems) {
        var review = new Review<>(guests, declared, problems);
        recorded.ifPresentOrElse(review::ofChange, review::ofNewVm);
    }

    @Override
    public Set<String> replaces(R recorded, R declared) {
        var replacing = new HashSet<String>();
        if (Placement.isChanged(recorded.nodeName(), recorded.memo().declaredNode(), declared.nodeName())
                && !declared.conduct().migrate()) {
            replacing.add("nodeName");
        }
        Optional<Integer> id = recorded.knownId();
        if (id.isPresent() && declared.wantedId().isPresent() && !id.equals(declared.wantedId())) {
            replacing.addAll(Set.of("vmId", "resourceId"));
        }
        return replacing;
    }

    @Override
    public void replacing(R recorded) {
        List<String> volumes = recorded.memo().ownVolumes();
        Operation.warn("replacing the VM destroys "
                + (volumes.isEmpty() ? "every volume that it owns" : String.join(", ", volumes)));
    }

    @Override
    public List<Listed> list() {
        return listed ? guests.list() : List.of();
    }
}
