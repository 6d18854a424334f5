package dev.purlin.proxmox.vm;

import dev.purlin.kit.Operation;
import dev.purlin.kit.Problems;
import dev.purlin.kit.Words;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.proxmox.guest.Guest;
import dev.purlin.proxmox.guest.Guests;
import dev.purlin.proxmox.ssh.NodeShell;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Drive;
import dev.purlin.proxmox.vm.config.Plan;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.Optional;
import java.util.Set;

/** Says before a write what it will do to volumes and to a running guest, and refuses what cannot be done. */
record Review<R extends Record & Blueprint<R>>(Guests guests, R declared, Problems problems) {
    private static final String KEEPS_CONTENT =
            "keeps its content, since importFrom fills only a new disk. To rebuild it from the image,"
                    + " replace the VM with `pulumi up --replace <URN>`, or name importFrom in the replaceOnChanges option";

    void ofNewVm() {
        // In a preview the source may be yet to be created.
        Optional<Config> source = declared.origin().flatMap(origin -> config(origin.id(), origin.node()));
        Config start = source.orElseGet(() -> Config.none(0));
        var plan = new Plan(new Settings(start), declared.settings(start));
        declared.reviewNew(source, problems);
        refuseShrinking(plan, start);
        plan.unusedImages()
                .forEach(disk -> problems.warn(
                        disk, "is a copy of the source's disk, so its image is not used; give the image a free slot"));
        newVolumes(
                plan,
                declared.wantedId().orElse(0),
                source.isPresent() || declared.origin().isEmpty());
    }

    void ofChange(R recorded) {
        if (recorded.power() == Blueprint.Power.TEMPLATE && declared.power() != Blueprint.Power.TEMPLATE) {
            problems.add(
                    "template",
                    "cannot be undone; clone the template instead, or replace it with `pulumi up --replace`");
        }
        recorded.knownId().flatMap(id -> guests.find(id, recorded.nodeName())).ifPresent(found -> {
            Config live = Config.of(found);
            Settings before = recorded.settings(live);
            Settings after = declared.completed(declared, live).settings(live);
            var plan = new Plan(before, after);
            Set<String> asked = before.differences(after);
            refuseShrinking(plan, live);
            newVolumes(plan, live.id(), true);
            plan.unusedImages().forEach(disk -> problems.warn(disk, KEEPS_CONTENT));
            plan.leaving().stream()
                    .filter(drive -> asked.contains(drive.slot()))
                    .forEach(drive -> Operation.warn(fate(drive, live.id())));
            plan.moves(live).stream()
                    .filter(move -> asked.contains(move.drive().slot()))
                    .forEach(move -> Operation.warn(move.drive().slot() + " will be copied to " + move.storage()
                            + ", and " + move.drive().volume() + " then destroyed"));
            if (!declared.nodeName().isEmpty()
                    && !declared.nodeName().equals(recorded.nodeName())
                    && !declared.nodeName().equals(found.guest().node())) {
                Operation.warn(found.guest() + " will be migrated from "
                        + found.guest().node() + " to " + declared.nodeName());
            }
            Set<String> restarting = plan.needingRestart();
            restarting.retainAll(asked);
            plan.borrowedResizes()
                    .forEach(resize -> restarting.add(resize.drive().slot()));
            if (!restarting.isEmpty()
                    && declared.power().letsRun()
                    && found.guest().isRunning()) {
                Operation.warn(restart(found.guest(), restarting, plan.offline()));
            }
        });
    }

    private Optional<Config> config(int id, String node) {
        return Optional.of(id)
                .filter(known -> known >= 100)
                .flatMap(known -> guests.find(id, node))
                .map(Config::of);
    }

    private void refuseShrinking(Plan plan, Config live) {
        plan.resizes(live).stream()
                .filter(Plan.Resize::shrinks)
                .forEach(resize -> problems.addNow(PropertyPath.parse(resize.property()), resize.refusal()));
    }

    private void newVolumes(Plan plan, int id, boolean certain) {
        plan.attached().forEach((slot, backing) -> {
            if (backing.path().startsWith("/") && !guests.proxmox().isRoot()) {
                problems.addNow(
                        PropertyPath.parse(backing.property()),
                        "is a path on the host, which Proxmox attaches only for root@pam logged in with a password, and for no API token");
            } else if (backing.kind() == Drive.Kind.DISK
                    && Drive.isNamedFor(backing.path().replaceFirst("^[^:/]*:", ""), id)) {
                problems.warn(
                        backing.property(),
                        "attaches " + backing.volume() + ", which bears the VM's own ID and will be destroyed with it");
            } else if (Images.needsShell(guests.proxmox(), backing.source())) {
                NodeShell.lack(guests.proxmox())
                        .ifPresent(lack -> problems.addNow(
                                PropertyPath.parse(backing.property()),
                                "is filled from " + backing.source() + ", which needs " + lack
                                        + ". Or store the image with the content type import"));
            } else if (certain && backing.storage().isEmpty() && backing.path().isEmpty()) {
                problems.add(backing.property(), "is a new volume, so it needs a datastoreId");
            }
        });
    }

    private static String fate(Drive drive, int id) {
        if (drive.kind() == Drive.Kind.CLOUD_INIT) {
            return "the cloud-init volume " + drive.volume() + " will be destroyed";
        }
        return drive.slot() + " will be detached; " + drive.volume()
                + (drive.belongsTo(id)
                        ? " keeps its data as an unused disk until the VM is destroyed"
                        : " is not the VM's own and keeps its data");
    }

    private String restart(Guest guest, Set<String> keys, Set<String> offline) {
        if (declared.conduct().rebootAfterUpdate()) {
            return guest + " will be rebooted to change " + Words.some(keys);
        }
        return offline.isEmpty() ? Rollout.pendingWarning(guest, keys) : Rollout.offlineRefusal(guest, offline);
    }
}
