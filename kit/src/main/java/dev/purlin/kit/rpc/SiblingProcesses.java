package dev.purlin.kit.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.hash.Hashing;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.host.Siblings;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.text.Urls;
import dev.purlin.kit.value.Value;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pulumirpc.Provider.InvokeRequest;
import pulumirpc.ResourceProviderGrpc;

/**
 * Finds the other plugins of a run, and asks them over their own gRPC service. Each leaves an empty file in a folder of
 * the user's, whose name says which engine it serves, as which process, and on which port.
 */
final class SiblingProcesses implements Siblings {
    private static final Pattern FILE = Pattern.compile("(.+)-(\\d{1,18})-(\\d{1,5})");
    private static final Set<PosixFilePermission> PRIVATE = PosixFilePermissions.fromString("rwx------");

    private final String run;
    private final IntSupplier port;
    private final Map<Integer, ManagedChannel> channels = new ConcurrentHashMap<>();
    private final Supplier<Optional<Path>> folder = Suppliers.memoize(this::enter);

    /** {@code port} is this plugin's own, which is known once it serves. */
    SiblingProcesses(String provider, String engine, IntSupplier port) {
        this.run = provider + "-" + engine.substring(engine.lastIndexOf(':') + 1);
        this.port = port;
    }

    @Override
    public void join() {
        Optional<Path> unused = folder.get();
    }

    @Override
    public List<Value> ask(Value question) {
        if (folder.get().isEmpty()) {
            Operation.warn("there is no private folder " + path() + ", so what other providers of this stack declare"
                    + " cannot be spared; remove what is there, or name another folder in TMPDIR");
        }
        var request = InvokeRequest.newBuilder()
                .setTok(TOKEN)
                .setArgs(Structs.of(question))
                .build();
        return folder.get().stream()
                .flatMap(SiblingProcesses::living)
                .filter(file -> file.group(1).equals(run))
                .map(file -> Integer.valueOf(file.group(3)))
                .filter(other -> other != port.getAsInt())
                .flatMap(other -> ask(other, request).stream())
                .toList();
    }

    /** It bears the engine's process ID, and so is cleared away like a plugin's file once that has ended. */
    @Override
    public Optional<Path> sharedFile(String name) {
        String hash =
                Hashing.sha256().hashString(run + " " + name, UTF_8).toString().substring(0, 16);
        return folder.get()
                .flatMap(own ->
                        ProcessHandle.current().parent().map(engine -> own.resolve(hash + "-" + engine.pid() + "-0")));
    }

    private Optional<Value> ask(int other, InvokeRequest request) {
        ManagedChannel channel = channels.computeIfAbsent(other, Loopback::connect);
        try {
            return Optional.of(Structs.toValue(ResourceProviderGrpc.newBlockingStub(channel)
                    .invoke(request)
                    .getReturn()));
        } catch (StatusRuntimeException e) {
            // A plugin that the engine has shut down declares nothing any more.
            if (e.getStatus().getCode() == Status.Code.UNAVAILABLE) {
                return Optional.empty();
            }
            throw new ProviderException(
                    "cannot tell what another provider of this stack declares, so nothing is removed: "
                            + e.getStatus().getDescription(),
                    e);
        }
    }

    private static Path path() {
        String temporary =
                new Environment(System.getenv()).first("TMPDIR").orElseGet(() -> System.getProperty("java.io.tmpdir"));
        return Path.of(temporary, "purlin-" + Urls.encode(System.getProperty("user.name")));
    }

    /** Empty if the folder cannot be made, or if someone else could write to it. */
    private Optional<Path> enter() {
        try {
            // Windows has no such permissions, and gives each user a temporary folder of their own.
            boolean posix = path().getFileSystem().supportedFileAttributeViews().contains("posix");
            Path own = posix
                    ? Files.createDirectories(path(), PosixFilePermissions.asFileAttribute(PRIVATE))
                    : Files.createDirectories(path());
            if (posix
                    && !Files.getPosixFilePermissions(own, LinkOption.NOFOLLOW_LINKS)
                            .equals(PRIVATE)) {
                return Optional.empty();
            }
            living(own).close();
            Files.write(own.resolve(run + "-" + ProcessHandle.current().pid() + "-" + port.getAsInt()), new byte[0]);
            return Optional.of(own);
        } catch (IOException | UncheckedIOException e) {
            return Optional.empty();
        }
    }

    /** The files of running plugins. Engines kill their plugins, so the others are cleared away here. */
    private static Stream<MatchResult> living(Path folder) {
        var living = new ArrayList<MatchResult>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                Matcher name = FILE.matcher(file.getFileName().toString());
                if (name.matches()
                        && ProcessHandle.of(Long.parseLong(name.group(2))).isPresent()) {
                    living.add(name);
                } else if (name.matches()) {
                    Files.deleteIfExists(file);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return living.stream();
    }
}
