package dev.purlin.kit.host;

import dev.purlin.kit.Address;
import dev.purlin.kit.Look;
import dev.purlin.kit.Operation;
import dev.purlin.kit.properties.Secrecy;
import dev.purlin.kit.request.RequestFailure;
import dev.purlin.kit.request.SharedRead;
import dev.purlin.kit.text.TextFiles;
import dev.purlin.kit.value.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The reads that the needs of one run share, with those that the server refused. */
final class Looks {
    private record Answer(Optional<Object> value, Optional<RequestFailure> failure) {}

    private final Map<String, SharedRead<Answer>> reads = new ConcurrentHashMap<>();
    private final Set<Integer> secrets = ConcurrentHashMap.newKeySet();
    private final Claims claims;

    Looks(Claims claims) {
        this.claims = claims;
    }

    /** Only hashes are kept, since a text that is mistaken for a secret is merely not shown. */
    void noteSecretsIn(Value inputs) {
        Secrecy.places(inputs).forEach(place -> note(place.in(inputs).plain()));
    }

    private void note(Value secret) {
        secrets.add(TextFiles.withoutMark(secret.text()).hashCode());
        secret.children().forEach(this::note);
    }

    /** A {@code fresh} look reads each subject anew, once. */
    Look by(String urn, boolean fresh) {
        return new View(urn, fresh);
    }

    private static Answer answer(Supplier<?> read) {
        try {
            return new Answer(Optional.of(read.get()), Optional.empty());
        } catch (RequestFailure e) {
            // One who waits faults out must not leave a failure for later callers.
            if (e.fate() != RequestFailure.Fate.REFUSED && Operation.allowsRetries()) {
                throw e;
            }
            return new Answer(Optional.empty(), Optional.of(e));
        }
    }

    private final class View implements Look {
        private final String urn;
        private final boolean fresh;
        private final Set<String> seen = new HashSet<>();

        View(String urn, boolean fresh) {
            this.urn = urn;
            this.fresh = fresh;
        }

        @Override
        @SuppressWarnings("unchecked") // Each subject is used with one type.
        public <T> T once(String subject, Supplier<T> read) {
            SharedRead<Answer> shared = reads.computeIfAbsent(subject, unused -> new SharedRead<>(() -> answer(read)));
            Answer answer = fresh && seen.add(subject) ? shared.fresh() : shared.hint();
            if (answer.failure().isPresent()) {
                throw answer.failure().get();
            }
            return (T) answer.value().orElseThrow();
        }

        @Override
        public boolean awaits(Address... addresses) {
            return claims.isPromised(urn, List.of(addresses));
        }

        @Override
        public boolean hasMade(Address address) {
            return claims.promises.isMade(address);
        }

        @Override
        public Optional<Value> awaited(Address address) {
            return claims.promises.of(address, urn);
        }

        @Override
        public boolean isSecret(String text) {
            return !text.isEmpty() && secrets.contains(text.hashCode());
        }
    }
}
