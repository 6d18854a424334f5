package dev.purlin.proxmox.vm;

import java.time.Duration;
import java.util.Optional;

/** A record of a VM that is built around the {@link CommonOptions}. */
interface CommonVmRecord<R extends Record & VmRecord<R>> extends VmRecord<R> {
    CommonOptions common();

    @Override
    default String name() {
        return common().name();
    }

    @Override
    default Optional<Integer> wantedId() {
        return common().wantedId();
    }

    @Override
    default Optional<Duration> readTimeout() {
        return common().readTimeout();
    }
}
