package dev.purlin.proxmox.host;

import static org.junit.jupiter.api.Assumptions.abort;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.simulator.core.ApiError;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What tests have done to the host, and how to undo it. An object is theirs if it was not there when they first wrote
 * to it. It is entered before the write is sent, so a lost reply loses nothing.
 */
final class Ledger {
    private final Upstream host;
    private final Inventory original;
    private final Staging staging;
    private final Deque<Item> made = new ArrayDeque<>();
    private final Map<String, Runnable> borrowed = new LinkedHashMap<>();
    private final Set<String> tasks = ConcurrentHashMap.newKeySet();

    Ledger(Upstream host, Inventory original) {
        this.host = host;
        this.original = original;
        this.staging = new Staging(host);
    }

    /** Enters a write. Fails the test if it would touch what is not the test's, and skips it if it could not be undone. */
    synchronized void admit(Call call) {
        boolean stopsOwnTask = tasks.stream().map(Upstream::pathOf).anyMatch(call.path()::equals);
        if (stopsOwnTask || staging.admit(call) || borrows(call)) {
            return;
        }
        List<Item> items = Item.touchedBy(call);
        if (items.isEmpty()) {
            throw new AssertionError(call + " was not sent, since the ledger could not undo it");
        }
        for (Item item : items) {
            if (made.stream().noneMatch(item::mayBe)) {
                if (!isLeftByOwnGuest(item) && item.exists(host)) {
                    throw new AssertionError(call + " was not sent, since the test did not make " + item);
                }
                made.push(item);
            }
        }
    }

    /** Enters the reply to a write, which may name a task. */
    void answered(JsonNode reply) {
        if (reply.path("data").asText().startsWith("UPID:")) {
            tasks.add(reply.path("data").asText());
        }
    }

    private boolean borrows(Call call) {
        if (call.path().endsWith("/apt/repositories")
                && call.method().equals("PUT")
                && host.get(call.path())
                        .path("standard-repos")
                        .valueStream()
                        .anyMatch(row -> row.path("handle").asText().equals(call.parameter("handle"))
                                && !row.hasNonNull("status"))) {
            abort("the API cannot take an added APT repository away again");
        }
        for (Setting setting : Setting.ALL) {
            Matcher path = Pattern.compile("(" + setting.path().replace("*", "[^/]+") + ")" + setting.below())
                    .matcher(call.path());
            if (path.matches()) {
                borrowed.computeIfAbsent(path.group(1), at -> setting.loan().begin(host, at));
                return true;
            }
        }
        return false;
    }

    /** Disks and backups come about without a request of their own. */
    private boolean isLeftByOwnGuest(Item item) {
        return item.kind().equals(Kind.VOLUME)
                && !original.has(item)
                && made.stream()
                        .anyMatch(guest -> guest.kind().equals(Kind.GUEST)
                                && item.id().matches(".*\\b(vm|base|subvol|qemu|lxc)-" + guest.id() + "-.*"));
    }

    /** Undoes everything, and returns what would not be undone. */
    synchronized List<String> undo() {
        var left = new ArrayList<String>();
        attempt("tasks", this::endTasks, left);
        attempt("the SDN lock", staging::unlock, left);
        left.addAll(remove(new ArrayList<>(made)));
        if (made.stream().anyMatch(item -> item.kind().equals(Kind.GUEST))) {
            attempt("volumes", () -> left.addAll(remove(leftByOwnGuests())), left);
        }
        borrowed.forEach((path, restore) -> attempt(path, restore, left));
        attempt("the staged network", staging::finish, left);
        made.clear();
        borrowed.clear();
        tasks.clear();
        return left;
    }

    private List<Item> leftByOwnGuests() {
        return Inventory.items(host, Kind.VOLUME).stream()
                .filter(this::isLeftByOwnGuest)
                .toList();
    }

    /** Newest first, and again while that helps, since one object may hold on to another. */
    private List<String> remove(List<Item> items) {
        var failures = new ArrayList<String>();
        List<Item> left = items.stream()
                .filter(item -> !attempt(item.toString(), () -> item.remove(host), failures))
                .toList();
        return left.size() == items.size() ? failures : remove(left);
    }

    private void endTasks() {
        tasks.stream().map(task -> task.split(":", -1)[1]).distinct().forEach(node -> {
            for (JsonNode row : host.rows("/nodes/" + node + "/tasks", Map.of("source", "active"))) {
                String task = row.path("upid").asText();
                if (tasks.contains(task)
                        && host.await(task, Duration.ofSeconds(20)).isEmpty()) {
                    host.delete(Upstream.pathOf(task));
                    ApiError.failIf(host.await(task, Duration.ofMinutes(1)).isEmpty(), task + " does not stop");
                }
            }
        });
    }

    private static boolean attempt(String what, Runnable work, List<String> failures) {
        try {
            work.run();
            return true;
        } catch (RuntimeException e) {
            failures.add(what + ": " + e.getMessage());
            return false;
        }
    }
}
