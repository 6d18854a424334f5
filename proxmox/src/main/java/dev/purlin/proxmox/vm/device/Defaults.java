package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import java.util.Optional;

/** A block that is left out means the same as one with nothing set. */
public final class Defaults {
    private Defaults() {}

    public static <T> T or(Optional<T> block, Class<T> type) {
        return block.orElseGet(() -> Records.bind(type, Value.empty()));
    }

    /** The block, unless it says nothing. */
    public static <T extends Record> Optional<T> unless(T block) {
        return Optional.of(block).filter(present -> !present.equals(Records.bind(block.getClass(), Value.empty())));
    }
}
