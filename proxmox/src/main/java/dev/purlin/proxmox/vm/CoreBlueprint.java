package dev.purlin.proxmox.vm;

import java.time.Duration;
import java.util.Optional;

/** A blueprint that is built around a {@link Core}. */
interface CoreBlueprint<R extends Record & Blueprint<R>> extends Blueprint<R> {
    Core core();

    @Override
    default String name() {
        return core().name();
    }

    @Override
    default Optional<Integer> wantedId() {
        return core().wantedId();
    }

    @Override
    default Optional<Duration> readTimeout() {
        return core().readTimeout();
    }
}
