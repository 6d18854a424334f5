package dev.purlin.proxmox.vm;

import dev.purlin.kit.Problems;
import dev.purlin.proxmox.guest.GuestRecord;
import dev.purlin.proxmox.guest.Whereabouts;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Settings;
import dev.purlin.proxmox.vm.device.Agent;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What the records that describe a VM have beyond those of any guest. */
interface VmRecord<R extends Record & VmRecord<R>> extends GuestRecord<R> {
    @Override
    VmHandling handling();

    VmNotes notes();

    @Override
    default Whereabouts whereabouts() {
        return notes().whereabouts();
    }

    @Override
    default List<String> ownVolumes() {
        return notes().ownVolumes();
    }

    @Override
    default List<String> formerIdentifiers() {
        return notes().uuids().orElse(List.of());
    }

    /** The agent, if it is to be waited for. */
    default Optional<Agent> awaitedAgent() {
        return Optional.empty();
    }

    /** This record without what was filled in from the VM and must be free to follow the given changes. */
    default R narrowedTo(R given, Config live) {
        return self();
    }

    /** This record with the defaults that depend on the VM. */
    default R completed(R given, Config live) {
        return self();
    }

    /** This record with the VM's devices that the program names for the first time, so that it inherits their options. */
    default R widenedTo(R declared, Supplier<Optional<Config>> live) {
        return self();
    }

    /** Reviews a new VM, given its source if that can be read. */
    default void reviewNew(Optional<Config> source, Problems problems) {}

    @SuppressWarnings("unchecked") // Each record names itself as R.
    private R self() {
        return (R) this;
    }

    void write(Settings out);

    default Settings settings(Config live) {
        var settings = new Settings(live);
        write(settings);
        return settings;
    }
}
