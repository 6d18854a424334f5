package dev.purlin.proxmox.container;

import dev.purlin.kit.Create;
import dev.purlin.kit.Lifecycle;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Problems;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.guest.Guest;
import dev.purlin.proxmox.guest.GuestKind;
import dev.purlin.proxmox.guest.Guests;
import dev.purlin.proxmox.guest.Placement;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The lifecycle of containers. */
final class Containers implements Lifecycle<Container> {
    private final Proxmox proxmox;
    private final Guests guests;

    Containers(Proxmox proxmox) {
        this.proxmox = proxmox;
        this.guests = new Guests(proxmox, GuestKind.CONTAINER);
    }

    @Override
    public String create(Create<Container> create) {
        Container declared = create.declared();
        Container.Timeouts timeouts = declared.timeouts();
        Duration timeout =
                Duration.ofSeconds(declared.origin().isPresent() ? timeouts.timeoutClone() : timeouts.timeoutCreate());
        var birth = new Birth(guests, declared, timeout, id -> create.exists(Integer.toString(id)));
        Guest guest = declared.origin().map(birth::cloneOf).orElseGet(birth::fromArchive);
        Supplier<Guests.Found> find = () -> guests.find(guest.id(), guest.node())
                .orElseThrow(() -> new ProviderException(guest + " vanished while it was being created"));
        proxmox.guarded(() -> {
            Step step = next(find, declared, live -> {
                // With the truth in the state, an update after a failure does just what is left.
                create.reached(live);
                Container target = create.over(live);
                if (target.unprivileged() != live.unprivileged()) {
                    throw new ProviderException("unprivileged must be true, as in the container that was cloned");
                }
                return target;
            });
            new Rollout(step.guest, step.plan, timeout).run(false, () -> {});
            create.reached(step.plan.to());
        });
        return Integer.toString(guest.id());
    }

    @Override
    public Ref<Container> locate(Ref<Container> given) {
        return guests.locate(given);
    }

    @Override
    public Optional<Container> read(Ref<Container> ref) {
        return find(ref).map(found -> {
            Container live = ref.known().observe(found);
            if (!ref.isRecorded()) {
                found.guest().warnOfUnmanaged(Unmanaged.of(live, Config.of(found)));
            }
            return live;
        });
    }

    private Optional<Guests.Found> find(Ref<Container> ref) {
        return guests.find(guests.number(ref.id()), ref.known().nodeName());
    }

    @Override
    public void update(Update<Container> update) {
        Container recorded = update.recorded();
        Container declared = update.declared();
        guests.edit(() -> {
            Step step = next(() -> find(update.ref()).orElseThrow(update::gone), recorded, update::onto);
            // A failed attempt may have stored changes that now look made but still wait for a restart.
            boolean finishPending = update.resumes()
                    || !new Plan(step.plan.config(), recorded, declared).cold().isEmpty();
            new Rollout(
                            step.guest,
                            step.plan,
                            Duration.ofSeconds(declared.timeouts().timeoutUpdate()))
                    .run(finishPending, () -> update.reached(Records.with(recorded, "started", false)));
            update.reached(Records.with(step.plan.to(), "declaredNode", declared.nodeName()));
        });
    }

    private record Step(Guest guest, Plan plan) {}

    /** Plans from a fresh read. Protection that is to go is lifted first, since it would block the rest. */
    private Step next(Supplier<Guests.Found> find, Container known, UnaryOperator<Container> onto) {
        Guests.Found found = find.get();
        Container live = known.observe(found);
        Container target = onto.apply(live);
        if (live.protection() && !target.protection()) {
            found.guest().at("config").put(Params.none().unset("protection").guardedBy(found.config()));
            return next(find, known, fresh -> Records.with(onto.apply(fresh), "protection", fresh.protection()));
        }
        return new Step(found.guest(), new Plan(Config.of(found), live, target));
    }

    @Override
    public void delete(Ref<Container> ref) {
        Duration timeout = Duration.ofSeconds(ref.known().timeouts().timeoutDelete());
        guests.remove(() -> find(ref), found -> {
            Guest guest = found.guest();
            if (Config.of(found).flag("protection")) {
                throw new ProviderException(
                        guest + " is protected; set protection to false and deploy before destroying it");
            }
            if (guest.isRunning()) {
                guest.shutDown(timeout);
            }
            guest.destroy(true, false, timeout);
        });
    }

    @Override
    public void review(Optional<Container> recorded, Container declared, Problems problems) {
        var review = new Review(guests, declared, problems);
        recorded.ifPresentOrElse(review::ofChange, review::ofNewContainer);
    }

    @Override
    public Set<String> replaces(Container recorded, Container declared) {
        var replacing = new HashSet<String>();
        if (Placement.isChanged(recorded.nodeName(), recorded.memo().declaredNode(), declared.nodeName())) {
            replacing.add("nodeName");
        }
        Optional<Integer> id = recorded.memo().guestId().or(recorded::wantedId);
        if (id.isPresent() && declared.wantedId().isPresent() && !id.equals(declared.wantedId())) {
            replacing.add("vmId");
        }
        if (recorded.template() && !declared.template()) {
            replacing.add("template");
        }
        return replacing;
    }

    @Override
    public void replacing(Container recorded) {
        List<String> volumes = recorded.ownVolumes();
        Operation.warn("replacing the container destroys "
                + (volumes.isEmpty()
                        ? "every volume that it owns"
                        : String.join(", ", volumes) + " and any unused volume of its own"));
    }

    @Override
    public List<Listed> list() {
        return guests.list();
    }
}
