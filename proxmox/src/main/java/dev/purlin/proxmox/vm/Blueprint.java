package dev.purlin.proxmox.vm;

import dev.purlin.kit.Problems;
import dev.purlin.proxmox.guest.Guests;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Settings;
import dev.purlin.proxmox.vm.device.Agent;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** What the lifecycle of VMs needs from each of the records that describe one. */
interface Blueprint<R extends Record & Blueprint<R>> {
    /** The state that a VM is to be left in. */
    enum Power {
        RUNNING,
        STOPPED,
        TEMPLATE,
        AS_IT_IS;

        boolean letsRun() {
            return this == RUNNING || this == AS_IT_IS;
        }
    }

    String nodeName();

    String name();

    Optional<Integer> wantedId();

    Power power();

    Conduct conduct();

    Memo memo();

    /** The ID in a recorded state. A create that failed before the VM could be read leaves none there. */
    default Optional<Integer> knownId() {
        return memo().guestId().or(this::wantedId).filter(id -> id > 0);
    }

    default Optional<Origin> origin() {
        return Optional.empty();
    }

    /** The pool to be in; empty leaves it where it is. */
    default Optional<String> pool() {
        return Optional.empty();
    }

    /** The pool that a new VM is put in. */
    default Optional<String> firstPool() {
        return pool();
    }

    /** The agent, if it is to be waited for. */
    default Optional<Agent> awaitedAgent() {
        return Optional.empty();
    }

    default Optional<Duration> readTimeout() {
        return Optional.empty();
    }

    /** The VM as it is, given that this record is what is known of it. An import takes {@code all} its devices. */
    R observe(Guests.Found found, boolean all);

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
