package dev.purlin.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.Project;
import java.io.IOException;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;

/** Adopts a cluster as a user would: {@code purlin adopt}, {@code pulumi import}, and a preview of the generated program. */
final class Adoption {
    private Adoption() {}

    /** Returns how many objects of each kind were imported. */
    static Map<String, Integer> of(Project project, String provider, LongSupplier writes) throws IOException {
        long before = writes.getAsLong();
        JsonNode report = Json.parse(Project.succeeded(CommandTest.purlin(project, "adopt", provider, "--json"))
                .out());

        String imported =
                project.pulumi("import", "--yes", "--skip-preview", "--file", "import.json", "--out", "__main__.py");
        // The command succeeds even if it cannot generate the program.
        assertThat(project.folder().resolve("__main__.py")).as(imported).isNotEmptyFile();

        assertThat(project.pulumi("preview", "--diff", "--expect-no-changes"))
                .contains(report.path("resources").asInt() + 1 + " unchanged");
        assertThat(writes.getAsLong()).isEqualTo(before);
        return report.path("kinds")
                .valueStream()
                .filter(kind -> kind.path("found").asInt() > 0)
                .collect(Collectors.toMap(
                        kind -> kind.path("type").asText().replaceFirst("^\\w+:(index)?/?(.*?)\\w+:", "$2"),
                        kind -> kind.path("found").asInt()));
    }
}
