package dev.purlin.simulator.core;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** File locks and cluster locks. Two holders meet only if one of them sleeps or waits while it has the lock. */
public final class Locks {
    private final Cluster cluster;
    private final Map<String, Thread> holders = new HashMap<>();
    private final List<Pattern> timeouts = new ArrayList<>();

    Locks(Cluster cluster) {
        this.cluster = cluster;
    }

    /** Runs the body under the lock file at this path. */
    public void file(String path, int waitSeconds, Runnable body) {
        hold(path, waitSeconds, "can't lock file '" + path + "' - got timeout", body);
    }

    /** Runs the body under a lock of the cluster file system, such as {@code file-user_cfg} or {@code storage-nfs}. */
    public void cluster(String name, Runnable body) {
        hold(name, 10, "cfs-lock '" + name + "' error: got lock request timeout", body);
    }

    /** Makes the next attempts on locks whose path or name contains a match time out at once. */
    public void timeOut(String regex, int times) {
        timeouts.addAll(Collections.nCopies(times, Pattern.compile(regex)));
    }

    public void clearFaults() {
        timeouts.clear();
    }

    private void hold(String name, int waitSeconds, String timeout, Runnable body) {
        if (Thread.currentThread().equals(holders.get(name))) {
            body.run();
            return;
        }
        Optional<Pattern> injected =
                timeouts.stream().filter(lock -> lock.matcher(name).find()).findFirst();
        injected.ifPresent(timeouts::remove);
        ApiError.failIf(
                injected.isPresent()
                        || !cluster.await(Duration.ofSeconds(waitSeconds), () -> !holders.containsKey(name)),
                timeout);
        holders.put(name, Thread.currentThread());
        try {
            body.run();
        } finally {
            holders.remove(name);
        }
    }
}
