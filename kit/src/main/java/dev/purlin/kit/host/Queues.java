package dev.purlin.kit.host;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Turn;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Hands out each {@link Turn} to one at a time: by a semaphore in this plugin, and by a locked file among its siblings. */
final class Queues {
    private static final long LOOK_EVERY_MILLIS = 20;

    private final Map<String, Semaphore> permits = new ConcurrentHashMap<>();
    private final Map<String, String> reasons = new ConcurrentHashMap<>();
    private final Siblings siblings;

    Queues(Siblings siblings) {
        this.siblings = siblings;
    }

    /** Waits no longer than the operation runs. */
    Turn await(String name) {
        Semaphore permit = permits.computeIfAbsent(name, unused -> new Semaphore(1, true));
        while (!Uninterruptibles.tryAcquireUninterruptibly(permit, LOOK_EVERY_MILLIS, TimeUnit.MILLISECONDS)) {
            Operation.checkRunning();
        }
        try {
            return new Held(name, permit, siblings.sharedFile(name).map(file -> lock(name, file)));
        } catch (RuntimeException e) {
            permit.release();
            throw e;
        }
    }

    /** The file holds the reason of whoever has called the turns off. */
    private RandomAccessFile lock(String name, Path path) {
        try {
            var file = new RandomAccessFile(path.toFile(), "rw");
            try {
                while (file.getChannel().tryLock() == null) {
                    Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(LOOK_EVERY_MILLIS));
                    Operation.checkRunning();
                }
                if (file.length() > 0) {
                    reasons.putIfAbsent(name, file.readUTF());
                }
                return file;
            } catch (IOException | RuntimeException e) {
                file.close();
                throw e;
            }
        } catch (IOException e) {
            throw new ProviderException("cannot take turns with the stack's other providers: " + e, e);
        }
    }

    private final class Held implements Turn {
        private final String name;
        private final Semaphore permit;
        private final Optional<RandomAccessFile> file;

        Held(String name, Semaphore permit, Optional<RandomAccessFile> file) {
            this.name = name;
            this.permit = permit;
            this.file = file;
        }

        @Override
        public Optional<String> calledOff() {
            return Optional.ofNullable(reasons.get(name));
        }

        @Override
        public void end(Optional<String> reason) {
            reason.ifPresent(text -> reasons.putIfAbsent(name, text));
            try (RandomAccessFile locked = file.orElse(null)) {
                if (locked != null && reason.isPresent()) {
                    locked.writeUTF(reason.get());
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } finally {
                permit.release();
            }
        }
    }
}
