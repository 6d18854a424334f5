package dev.purlin.proxmox.guest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.hash.Hashing;
import dev.purlin.kit.Ref;
import dev.purlin.proxmox.client.Loose;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells a guest from a later one with its ID. The fingerprint holds the random values that the guest was made with, and
 * the newest task about it. A container may have no such values, and a restore can change them, so in doubt the node's
 * list of tasks says whether the guest was destroyed since.
 */
record GuestIdentity(Guests.Found found, List<String> identifiers) {
    private static final String TASK = "@";
    private static final int MOST_TASKS = 1_000;

    <R extends Record & GuestRecord<R>> boolean isOwn(Ref<R> ref) {
        R known = ref.known();
        List<String> recorded = ref.fingerprint()
                .recorded()
                .map(text -> List.of(text.split(" ", -1)))
                .orElseGet(() -> hashed(known.formerIdentifiers()));
        Optional<String> task =
                recorded.stream().filter(part -> part.startsWith(TASK)).findFirst();
        List<String> earlier = recorded.stream()
                .filter(part -> !part.startsWith(TASK) && !part.isEmpty())
                .toList();
        List<String> now = hashed(identifiers);
        boolean renamed = !known.name().isEmpty()
                && !known.name()
                        .equalsIgnoreCase(found.config()
                                .path(found.guest().kind().nameKey)
                                .asText());
        boolean same = !Collections.disjoint(earlier, now)
                || ((earlier.isEmpty() || !renamed)
                        && task.filter(this::isDestroyedAfter).isEmpty());
        Stream<String> newest = task.isPresent() || !same ? task.stream() : tasks(1).map(GuestIdentity::mark);
        return ref.fingerprint()
                .recognises(found.guest(), Stream.concat(now.stream(), newest).collect(Collectors.joining(" ")), same);
    }

    private boolean isDestroyedAfter(String mark) {
        long since = Long.parseLong(mark.substring(TASK.length(), mark.indexOf('-')));
        return tasks(MOST_TASKS)
                .takeWhile(task -> !mark(task).equals(mark) && Loose.whole(task.path("starttime")) >= since)
                .anyMatch(task -> task.path("type").asText().endsWith("destroy"));
    }

    /** Newest first. Those of other users show only with Sys.Audit on the node. */
    private Stream<JsonNode> tasks(int limit) {
        Guest guest = found.guest();
        return guest.proxmox()
                .at("nodes/{}/tasks", guest.node())
                .with("vmid", guest.id())
                .with("limit", limit)
                .get()
                .valueStream();
    }

    private static String mark(JsonNode task) {
        return TASK + Loose.whole(task.path("starttime")) + "-"
                + hash(task.path("upid").asText());
    }

    private static List<String> hashed(List<String> values) {
        return values.stream().map(GuestIdentity::hash).toList();
    }

    /** A program may have declared the value as a secret. */
    private static String hash(String value) {
        return Hashing.sha256()
                .hashString(value.toLowerCase(Locale.ROOT), UTF_8)
                .toString()
                .substring(0, 12);
    }
}
