package dev.purlin.proxmox.file;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Unlisted;
import dev.purlin.kit.request.RequestFailure;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import dev.purlin.proxmox.client.Task;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** What the files that a node fetches by itself have in common. */
@Present
record Pull(
        @Doc("The node that fetches the file.") String nodeName,
        @Doc("The datastore that holds it.") @Key @Replaces String datastoreId,

        @Doc("The file's name; by default the source's.") @Key @Replaces @Computed @As(FileName.class)
        Optional<String> fileName,

        @Doc("Fetches the file again once a refresh has found that its size changed.") @Kept @Default("true")
        boolean overwrite,

        @Doc("Takes the place of an existing file of the same name instead of failing.") @Kept @Default("false")
        boolean overwriteUnmanaged,

        @Doc("How many seconds the transfer may take.") @Kept @Default("600") @Range(min = 1)
        int uploadTimeout,

        @Doc("The size in bytes.") @Output Optional<Long> size,
        @Unlisted Optional<Boolean> outdated) {

    boolean isOutdated(long now) {
        return overwrite
                && (outdated.orElse(false)
                        || size.filter(before -> before != now).isPresent());
    }

    /** Whether a refresh found the file outdated, and the program still wants it fetched again. */
    boolean renews(Pull recorded) {
        return overwrite && recorded.outdated.orElse(false);
    }

    /** Whether a name that came from the old source has to follow the new one. */
    boolean isRenamed(String oldDefault, String newDefault) {
        return !oldDefault.equals(newDefault) && fileName.map(FileName::stored).equals(Optional.of(oldDefault));
    }

    /** Has the node fetch the file. Proxmox overwrites nothing, so whatever is there goes first. */
    void run(Proxmox proxmox, Place place, String taskType, Endpoint call, Params params) {
        // A run that lost track of its transfer leaves that running, and so does a removal whose reply was lost.
        Consumer<List<Task>> outwait = tasks ->
                tasks.forEach(earlier -> earlier.outwait("fetching " + place.id(), Duration.ofSeconds(uploadTimeout)));
        outwait.accept(Task.running(proxmox, place.node(), taskType, place.name()));
        Datastore.of(proxmox, place).delete(place);
        outwait.accept(Task.running(proxmox, place.node(), "imgdel", place.datastore()));
        var attempts = new AtomicInteger();
        try {
            proxmox.requests()
                    .repeat(
                            () -> {
                                attempts.incrementAndGet();
                                return call.start("POST", params);
                            },
                            RequestFailure.Fate.UNCERTAIN)
                    .await("fetching " + place.id(), Duration.ofSeconds(uploadTimeout));
        } catch (ProxmoxException e) {
            // After a lost reply, the file that is in the way is the one that the earlier attempt fetched.
            if (!e.is(ProxmoxException.Kind.EXISTS) || attempts.get() == 1) {
                throw e;
            }
        }
    }
}
