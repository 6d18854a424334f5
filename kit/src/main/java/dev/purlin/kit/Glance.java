package dev.purlin.kit;

import com.google.common.base.Suppliers;
import dev.purlin.kit.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * One look at the servers by a command that writes nothing. Whatever several resources ask is asked once.
 *
 * @param unseen hears of a reply that the server says is incomplete
 */
public record Glance(Map<Object, Supplier<?>> known, Consumer<String> unseen) {
    public Glance() {
        this(new ConcurrentHashMap<>(), reason -> {});
    }

    /** Runs work as part of this look. It does not wait for a server that fails. */
    public <T> T at(Consumer<String> listener, Supplier<T> work) {
        var operation = new Operation((level, message) -> {}, Clock.REAL, Optional.of(new Glance(known, listener)));
        return operation.run(() -> Operation.withoutRetries(work));
    }

    /** A failure is not remembered. */
    @SuppressWarnings("unchecked") // Each question has one type of answer.
    public <T> T once(Object question, Supplier<T> ask) {
        var answer = (Answer<T>) known.computeIfAbsent(
                        question,
                        unused -> Suppliers.memoize(() -> {
                            var gaps = new ArrayList<String>();
                            return new Answer<>(at(gaps::add, ask), gaps);
                        }))
                .get();
        answer.gaps().forEach(unseen);
        return answer.value();
    }

    private record Answer<T>(T value, List<String> gaps) {}
}
