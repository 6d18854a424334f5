package dev.purlin.simulator.content;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.storage.Volume;

/** What is known of a volume because it is a backup. */
public interface BackupIndex {
    /** Whether a backup task made the volume. */
    boolean made(Volume volume);

    /** What the volume's entry in a list gains. */
    ObjectNode listed(Volume volume);

    /** What its own attributes gain. */
    ObjectNode attributes(Volume volume);

    /** Forgets a volume that is being removed. */
    void release(Volume volume);
}
