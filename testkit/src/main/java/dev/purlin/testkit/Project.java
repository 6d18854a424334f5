package dev.purlin.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.value.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A Pulumi project in a temporary folder, run by the real CLI with the plugins in {@code bin/}. It has its own Pulumi
 * home and local state, and talks to nothing but loopback.
 */
public final class Project implements AutoCloseable {
    public static final String STACK = "test";

    /** How a command ended, with its standard output and error. */
    public record Result(int exit, String out, String err) {
        public String all() {
            return out + err;
        }
    }

    private final Path folder;
    private final Map<String, String> environment = new HashMap<>();

    /** An empty project. Programs of other runtimes than Python run inline, since their language hosts are not installed. */
    public Project(String name, String runtime) {
        try {
            folder = Files.createTempDirectory("purlin");
            Files.createDirectories(folder.resolve("state"));
            Files.createDirectories(folder.resolve("project"));
            Files.createDirectories(folder.resolve("path"));
            // The Automation API looks for this name, whatever PULUMI calls the program.
            Files.createSymbolicLink(folder.resolve("path/pulumi"), Tools.program("pulumi"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Path root = Tools.root();
        String bin = Props.quote(root.resolve("bin").toString());
        write("Pulumi.yaml", """
                name: %s
                runtime: %s
                plugins:
                  providers:
                    - {name: consul, path: %s}
                    - {name: proxmoxve, path: %s}
                """.formatted(name, runtime, bin, bin));
        environment.put(
                "PATH",
                String.join(
                        ":",
                        folder.resolve("path").toString(),
                        root.resolve(".tools/python/bin").toString(),
                        System.getenv("PATH"),
                        root.resolve(".tools/pulumi/bin").toString()));
        environment.put("PULUMI_HOME", folder.resolve("home").toString());
        environment.put("PULUMI_BACKEND_URL", "file://" + folder.resolve("state"));
        environment.put("PULUMI_CONFIG_PASSPHRASE", "for tests");
        Stream.of(
                        "PULUMI_SKIP_UPDATE_CHECK",
                        "PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION",
                        "PULUMI_SKIP_CONFIRMATIONS",
                        "AWS_EC2_METADATA_DISABLED",
                        "NO_COLOR")
                .forEach(variable -> environment.put(variable, "true"));
    }

    /** A Python project with the program from this folder of the checkout, and a new stack. */
    public static Project python(String source) {
        var project = new Project("test", "python");
        try {
            project.write(
                    "__main__.py", Files.readString(Tools.root().resolve(source).resolve("__main__.py")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return project.withStack();
    }

    /** A folder for OpenTofu instead, set up with terraform-provider-consul. */
    public static Project tofu(Map<String, String> variables) {
        var project = new Project("peer", "none").with(variables).with(Map.of("CHECKPOINT_DISABLE", "1"));
        project.write("provider.tf", """
                terraform {
                  required_providers {
                    consul = { source = "registry.terraform.io/hashicorp/consul" }
                  }
                }
                """);
        project.tofu("init", "-plugin-dir=" + Tools.tofuPlugins());
        return project;
    }

    public Result tofu(String... arguments) {
        return succeeded(run(Stream.concat(Stream.of(Tools.program("tofu").toString()), Stream.of(arguments))
                .toList()));
    }

    /** A project whose resources are given to {@link #declare}. */
    public static Project declared() {
        return python("e2e/python/declared");
    }

    /** Sets the resources: relaxed JSON of names, each with its {@code type}, {@code inputs} and any {@code options}. */
    public Project declare(String resources) {
        return write("resources.json", Json.text(Props.json(resources)));
    }

    public Project withStack() {
        pulumi("stack", "init", STACK);
        return this;
    }

    public Project with(Map<String, String> variables) {
        environment.putAll(variables);
        return this;
    }

    public Project with(ConsulServer consul) {
        return with(Map.of("CONSUL_HTTP_ADDR", consul.address(), "CONSUL_HTTP_TOKEN", ConsulServer.ROOT_TOKEN));
    }

    public Path folder() {
        return folder.resolve("project");
    }

    public Project write(String file, String text) {
        try {
            Files.writeString(folder().resolve(file), text);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs the CLI, which must succeed without a stack trace or a word from the JVM, and returns its output. */
    public String pulumi(String... arguments) {
        return succeeded(attempt(arguments)).all();
    }

    public Result attempt(String... arguments) {
        return run(pulumiCommand(arguments));
    }

    public static List<String> pulumiCommand(String... arguments) {
        return Stream.concat(Stream.of(Tools.program("pulumi").toString(), "--non-interactive"), Stream.of(arguments))
                .toList();
    }

    public static Result succeeded(Result result) {
        assertThat(result.exit()).as(result.all()).isZero();
        assertThat(result.all())
                .doesNotContainPattern("\\bat (io|java|dev|org)\\.|Exception|WARNING: |SLF4J|\\[warning]|Picked up");
        return result;
    }

    /** The stack's outputs, with secrets in the open. */
    public JsonNode outputs() {
        return Json.parse(succeeded(attempt("stack", "output", "--json", "--show-secrets"))
                .out());
    }

    /** The stack's state as it is stored. */
    public JsonNode state() {
        return Json.parse(succeeded(attempt("stack", "export")).out());
    }

    /** A command in the project's folder and environment, not yet started. */
    public ProcessBuilder command(List<String> command) {
        var builder = new ProcessBuilder(command).directory(folder().toFile());
        // The developer's own servers and accounts stay out of it.
        builder.environment()
                .keySet()
                .removeIf(name -> name.matches("(CONSUL|PROXMOX_VE|PM_VE|PULUMI|AWS)_.*|PURLIN_HOME"));
        builder.environment().putAll(environment);
        return builder;
    }

    /** Runs a script that must succeed, and returns its output. */
    public String shell(String script, Object... arguments) {
        return succeeded(run(Stream.concat(
                                Stream.of("sh", "-ec", script, "sh"),
                                Stream.of(arguments).map(Object::toString))
                        .toList()))
                .out();
    }

    public Result run(List<String> command) {
        try {
            Path out = Files.createTempFile(folder, "out", "");
            Path err = Files.createTempFile(folder, "err", "");
            Process process = command(command)
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            process.getOutputStream().close();
            try {
                return new Result(process.waitFor(), Files.readString(out), Files.readString(err));
            } finally {
                process.destroyForcibly();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        Tools.deleteTree(folder);
    }
}
