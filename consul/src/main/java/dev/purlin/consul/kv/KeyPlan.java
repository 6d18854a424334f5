package dev.purlin.consul.kv;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The three-way rule for keys: what to write to get from the live keys to the declared ones, and which outside edits
 * that meets.
 */
final class KeyPlan {
    final List<KeyOp> operations = new ArrayList<>();
    /** Keys that the state does not show and that already hold something else. */
    final List<String> taken = new ArrayList<>();
    /** Recorded keys whose outside edit the operations would overwrite or remove. */
    final List<String> overwritten = new ArrayList<>();
    /** Outside edits that stay. */
    final List<String> leftAlone = new ArrayList<>();

    /**
     * Plans the writes, then the removals, so that a renamed key is never missing under both names.
     *
     * @param removed the recorded keys to take away
     * @param resuming whether the state may list new keys that an interrupted write did not get to
     */
    KeyPlan(
            Map<String, Content> recorded,
            Map<String, Stored> live,
            Map<String, Content> declared,
            Collection<String> removed,
            boolean resuming) {
        // The engine sends maps in any order; sorted, a write that stops half-way stops at a place that makes sense.
        new TreeMap<>(declared)
                .forEach((key, content) -> write(
                        key,
                        content,
                        Optional.ofNullable(recorded.get(key)),
                        Optional.ofNullable(live.get(key)),
                        resuming));
        for (String key : removed) {
            Stored stored = live.get(key);
            if (stored != null) {
                if (!recorded.getOrDefault(key, stored.content()).matches(stored.content())) {
                    overwritten.add(key);
                }
                operations.add(KeyOp.remove(key, stored));
            }
        }
    }

    private void write(
            String key, Content declared, Optional<Content> recorded, Optional<Stored> stored, boolean resuming) {
        Optional<Content> live = stored.map(Stored::content);
        // Flags that were never declared stay as they are; declared ones that are dropped go back to zero.
        boolean dropsFlags =
                declared.flags().isEmpty() && recorded.flatMap(Content::flags).isPresent();
        Content wanted = dropsFlags ? Content.of(declared.value(), BigInteger.ZERO) : declared;
        if (live.filter(wanted::matches).isPresent()) {
            return;
        }
        if (recorded.isEmpty()) {
            live.ifPresent(unused -> taken.add(key));
        } else if (live.isPresent() ? !recorded.get().matches(live.get()) : !resuming) {
            if (wanted.matches(recorded.get())) {
                leftAlone.add(key);
                return;
            }
            overwritten.add(key);
        }
        operations.add(KeyOp.put(
                key, new Content(wanted.value(), wanted.flags().or(() -> live.flatMap(Content::flags))), stored));
    }
}
