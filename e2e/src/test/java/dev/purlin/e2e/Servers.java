package dev.purlin.e2e;

import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Project;
import dev.purlin.testkit.Tools;
import java.nio.file.Path;
import java.util.List;

/** The Consul that these tests share. */
final class Servers {
    private static ConsulServer consul;

    private Servers() {}

    static synchronized ConsulServer consul() {
        if (consul == null) {
            consul = ConsulServer.start("{}");
        }
        return consul;
    }

    /** Runs a compiled TypeScript program inline; a preview must find nothing to do. */
    static String typescript(Project project, String operation, String program) {
        Path compiled = Tools.root().resolve("e2e/target/typescript");
        return Project.succeeded(project.run(List.of(
                        "node",
                        compiled.resolve("e2e/typescript/inline.js").toString(),
                        operation,
                        compiled.resolve(program + ".js").toString())))
                .all();
    }
}
