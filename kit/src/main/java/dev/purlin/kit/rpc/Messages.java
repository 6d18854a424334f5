package dev.purlin.kit.rpc;

import dev.purlin.kit.host.Outcome;
import dev.purlin.kit.properties.Diff;
import dev.purlin.kit.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pulumirpc.Provider.CheckFailure;
import pulumirpc.Provider.CheckRequest;
import pulumirpc.Provider.DiffResponse;
import pulumirpc.Provider.PropertyDiff;

/** Reads and builds the protocol's larger messages. */
final class Messages {
    private static final int SUFFIX = 7;
    private static final int LONGEST_NAME = 255;
    private static final int LONGEST_QUOTED = 80;
    private static final Pattern URN_PARTS = Pattern.compile("::");

    private Messages() {}

    /** Older engines send only the URN: {@code urn:pulumi:stack::project::parent$type::name}. */
    static String typeIn(String urn) {
        String types = URN_PARTS.split(urn, 4)[2];
        return types.substring(types.lastIndexOf('$') + 1);
    }

    static Optional<String> autoName(CheckRequest request) {
        if (request.hasAutonaming()) {
            return Optional.of(request.getAutonaming().getProposedName())
                    .filter(name -> request.getAutonaming().getMode() != CheckRequest.AutonamingOptions.Mode.DISABLE);
        }
        String name = URN_PARTS.split(request.getUrn(), 4)[3];
        byte[] seed = request.getRandomSeed().toByteArray();
        UUID random = seed.length == 0 ? UUID.randomUUID() : UUID.nameUUIDFromBytes(seed);
        return Optional.of(name.substring(0, Math.min(name.length(), LONGEST_NAME - SUFFIX - 1)) + "-"
                + random.toString().substring(0, SUFFIX));
    }

    /**
     * The engine prints the value of the property that a failure names. So the reason names the property, and the
     * failure does only where that value is short and no secret.
     */
    static List<CheckFailure> failures(Outcome outcome, UnaryOperator<String> clean) {
        return outcome.problems().stream()
                .map(problem -> {
                    Value value = problem.path().in(outcome.value());
                    boolean quotable = problem.path().steps().size() == 1
                            && !value.isNull()
                            && !value.hasSecret()
                            && value.children().isEmpty()
                            && value.text().length() <= LONGEST_QUOTED;
                    return CheckFailure.newBuilder()
                            .setProperty(quotable ? problem.path().toString() : "")
                            .setReason(clean.apply(problem.toString()))
                            .build();
                })
                .toList();
    }

    static DiffResponse diff(List<Diff.Change> changes, boolean deleteFirst) {
        DiffResponse.Builder diff = DiffResponse.newBuilder()
                .setChanges(changes.isEmpty() ? DiffResponse.DiffChanges.DIFF_NONE : DiffResponse.DiffChanges.DIFF_SOME)
                .setHasDetailedDiff(true)
                .setDeleteBeforeReplace(deleteFirst)
                .addAllDiffs(properties(changes.stream()))
                .addAllReplaces(properties(changes.stream().filter(Diff.Change::replaces)));
        for (Diff.Change change : changes) {
            var kind = PropertyDiff.Kind.valueOf(change.kind().name() + (change.replaces() ? "_REPLACE" : ""));
            diff.putDetailedDiff(
                    change.path().toString(),
                    PropertyDiff.newBuilder().setKind(kind).build());
        }
        return diff.build();
    }

    private static List<String> properties(Stream<Diff.Change> changes) {
        return changes.map(change -> change.path().property()).distinct().toList();
    }
}
