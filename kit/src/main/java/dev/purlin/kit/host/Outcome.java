package dev.purlin.kit.host;

import dev.purlin.kit.Problems;
import dev.purlin.kit.provider.Spelling;
import dev.purlin.kit.value.Value;
import java.util.List;

/** A value, or the reasons why the input that it would come from is refused. */
public record Outcome(Value value, List<Problems.Problem> problems) {
    static Outcome of(Value value, Problems problems, Spelling spelling) {
        return new Outcome(
                spelling.fromRecord(value),
                problems.found().stream()
                        .map(problem -> new Problems.Problem(spelling.fromRecord(problem.path()), problem.text()))
                        .distinct()
                        .toList());
    }
}
