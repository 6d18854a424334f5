package dev.purlin.e2e;

import com.pulumi.Context;
import com.pulumi.automation.AutomationException;
import com.pulumi.automation.CommandResult;
import com.pulumi.automation.CommandRunOptions;
import com.pulumi.automation.LocalWorkspace;
import com.pulumi.automation.LocalWorkspaceOptions;
import com.pulumi.automation.PulumiCommand;
import com.pulumi.automation.Version;
import com.pulumi.automation.WorkspaceStack;
import com.pulumi.automation.events.EngineEvent;
import com.pulumi.automation.serialization.internal.LocalSerializer;
import dev.purlin.testkit.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** Runs a Java program in a project through the Automation API, which needs no language host. */
public final class InlineStack {
    // The Automation API leaves its channels open, for which gRPC would print a stack trace at some later time.
    private static final Logger ORPHANS = Logger.getLogger("io.grpc.internal.ManagedChannelOrphanWrapper");

    static {
        ORPHANS.setLevel(Level.OFF);
    }

    private InlineStack() {}

    /** Selects the project's stack, which must exist. */
    public static WorkspaceStack of(Project project, Consumer<Context> program) throws AutomationException {
        // The event log, which previews read, is among the debugging flags.
        project.with(Map.of("PULUMI_DEBUG_COMMANDS", "true"));
        var options = LocalWorkspaceOptions.builder().workDir(project.folder()).pulumiCommand(new InProject(project));
        return WorkspaceStack.select(
                Project.STACK, LocalWorkspace.create(options.program(program).build()));
    }

    /** The API's own command would run the first {@code pulumi} on PATH, in the developer's environment. */
    private record InProject(Project project) implements PulumiCommand {
        @Override
        public Version version() {
            return Version.parse(project.attempt("version").out().strip().replaceFirst("^v", ""));
        }

        @Override
        public CommandResult run(List<String> arguments, CommandRunOptions options) {
            Path log = project.write("events", "").folder().resolve("events");
            var command = new ArrayList<>(arguments);
            if (options.onEngineEvent() != null) {
                command.addAll(List.of("--event-log", log.toString()));
            }
            Project.Result result = Project.succeeded(project.attempt(command.toArray(String[]::new)));
            try (Stream<String> events = Files.lines(log)) {
                events.forEach(line ->
                        options.onEngineEvent().accept(new LocalSerializer().deserializeJson(line, EngineEvent.class)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return new CommandResult(result.exit(), result.out(), result.err());
        }
    }
}
