package dev.purlin.kit.host;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * The resources that the engine may be about to replace. It does not say that a delete is half of a replacement, so that
 * is told from the calls before it: a diff of the same state, and a check of the inputs that are to succeed it.
 */
final class Replacements {
    /**
     * A state that was diffed.
     *
     * @param replaced whether the diff asked for a replacement; a program or a flag can force one too
     * @param collides whether its successor cannot exist beside it
     */
    record Predecessor(State state, boolean replaced, BooleanSupplier collides) {}

    /** @param rehearsal throws if the create would fail */
    private record Successor(boolean checkedAsNew, Consumer<Predecessor> rehearsal) {}

    private final Map<String, Predecessor> predecessors = new ConcurrentHashMap<>();
    private final Map<String, Successor> successors = new ConcurrentHashMap<>();

    void checked(String urn, boolean asNew, Consumer<Predecessor> rehearsal) {
        successors.put(urn, new Successor(asNew, rehearsal));
    }

    void diffed(String urn, Predecessor predecessor) {
        predecessors.put(urn, predecessor);
    }

    /** The resource's write has begun. Returns what it replaces, if it is a create. */
    Optional<Predecessor> written(String urn) {
        Optional<Predecessor> replaced = replaced(urn);
        successors.remove(urn);
        predecessors.remove(urn);
        return replaced;
    }

    private Optional<Predecessor> replaced(String urn) {
        Successor successor = successors.get(urn);
        return Optional.ofNullable(predecessors.get(urn))
                .filter(old -> old.replaced() || (successor != null && successor.checkedAsNew()));
    }

    /** Throws if this delete is part of a replacement that would then fail. Returns whether it is part of one. */
    boolean rehearse(String urn, State deleted) {
        if (replaced(urn).filter(old -> isSame(old.state(), deleted)).isEmpty()) {
            return false;
        }
        if (successors.containsKey(urn)) {
            rehearse(urn);
        } else {
            // What depends on a resource that is deleted first goes before it, and is checked only afterwards.
            successors.keySet().stream()
                    .filter(other -> replaced(other)
                            .filter(old -> old.collides().getAsBoolean())
                            .isPresent())
                    .forEach(this::rehearse);
        }
        return true;
    }

    private void rehearse(String urn) {
        Successor successor = successors.get(urn);
        if (successor != null) {
            replaced(urn).ifPresent(successor.rehearsal());
        }
    }

    private static boolean isSame(State one, State other) {
        return one.id().equals(other.id())
                && Notes.in(one.outputs())
                        .serial()
                        .equals(Notes.in(other.outputs()).serial());
    }
}
