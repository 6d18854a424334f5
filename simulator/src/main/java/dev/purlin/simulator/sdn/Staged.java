package dev.purlin.simulator.sdn;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Sections;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A file whose edits wait until they are applied. */
final class Staged {
    private static final Set<String> NEVER_PENDING = Set.of("type", "vnet");

    final Sections edited;
    private final Sections running;
    private final String missing;

    Staged(String missing) {
        this.missing = missing;
        edited = new Sections(missing);
        running = new Sections(missing);
    }

    void commit() {
        copy(edited, running);
    }

    void rollBack() {
        copy(running, edited);
    }

    Optional<ObjectNode> applied(String id) {
        return Optional.ofNullable(running.all().get(id));
    }

    boolean hasPending() {
        return !edited.all().equals(running.all());
    }

    /** The names of the edited sections in which the key has this value. */
    Stream<String> having(String key, String value) {
        return edited.all().keySet().stream()
                .filter(id -> edited.get(id).path(key).asText().equals(value));
    }

    /** A copy of the view that the call asks for, with each ID under a key. Only the edited view has a digest. */
    Sections view(Call call, String idKey) {
        var view = new Sections(missing);
        if (call.flag("pending")) {
            Stream.of(running, edited)
                    .flatMap(file -> file.all().keySet().stream())
                    .forEach(id -> view.put(id, pending(id)));
        } else if (call.flag("running")) {
            copy(running, view);
        } else {
            copy(edited, view);
        }
        String digest = call.flag("pending") || call.flag("running") ? null : edited.digest();
        view.all().values().forEach(section -> section.put("digest", digest));
        view.all().forEach((id, section) -> section.putIfAbsent(idKey, Json.of(id)));
        return view;
    }

    /** What runs, with the edits under {@code pending}. A removed key shows there as the text {@code deleted}. */
    private ObjectNode pending(String id) {
        ObjectNode before = running.all().getOrDefault(id, Json.object());
        ObjectNode after = edited.all().getOrDefault(id, Json.object());
        ObjectNode shown = before.deepCopy();
        if (before.equals(after)) {
            return shown;
        }
        shown.put("state", before.isEmpty() ? "new" : after.isEmpty() ? "deleted" : "changed");
        ObjectNode changes = shown.putObject("pending");
        Json.keys(before).stream()
                .filter(key -> !after.isEmpty() && !after.has(key))
                .forEach(key -> changes.put(key, "deleted"));
        after.forEachEntry((key, value) -> {
            if (!value.equals(before.get(key))) {
                (NEVER_PENDING.contains(key) ? shown : changes).set(key, value.deepCopy());
            }
        });
        return shown;
    }

    private static void copy(Sections from, Sections to) {
        to.all().clear();
        from.all().forEach((id, section) -> to.put(id, section.deepCopy()));
    }
}
