package dev.purlin.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Empty;
import dev.purlin.kit.rpc.Loopback;
import dev.purlin.testkit.Tools;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import pulumirpc.Plugin.PluginInfo;
import pulumirpc.Provider.CheckRequest;
import pulumirpc.Provider.CheckResponse;
import pulumirpc.Provider.ConfigureRequest;
import pulumirpc.Provider.ConfigureResponse;
import pulumirpc.Provider.CreateRequest;
import pulumirpc.Provider.CreateResponse;
import pulumirpc.Provider.DiffRequest;
import pulumirpc.Provider.DiffResponse;
import pulumirpc.Provider.ReadRequest;
import pulumirpc.Provider.ReadResponse;
import pulumirpc.ResourceProviderGrpc;

/** The floor: a Java plugin, launched and tuned as ours is, that echoes its inputs and calls no server. */
public final class IdlePlugin extends ResourceProviderGrpc.ResourceProviderImplBase {
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Loopback.serve(new IdlePlugin()).awaitTermination();
    }

    /** Makes a folder in which Pulumi finds this as the Consul plugin, with a trained class archive. */
    static Path install() throws IOException {
        Path folder = Files.createTempDirectory("idle");
        Files.createDirectory(folder.resolve("lib"));
        Files.copy(Tools.root().resolve("lib/java.options"), folder.resolve("lib/java.options"));
        String ownJar = System.getProperty("java.class.path").split(":", 2)[0];
        Path launcher = Files.writeString(
                folder.resolve("pulumi-resource-consul"),
                Files.readString(Tools.root().resolve("scripts/launcher.sh"))
                        .replace("@NAME@", "pulumi-resource-consul")
                        .replace("@JIT@", "-XX:TieredStopAtLevel=1")
                        .replace("@MAIN@", IdlePlugin.class.getName())
                        .replace("@JARS@", Tools.root().resolve("lib/core.jar") + ":" + ownJar));
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        Training.train(
                launcher,
                folder.resolve("lib"),
                Map.of(),
                plugin -> plugin.create("consul:index/a:A", "{a: 1}").refresh());
        return folder;
    }

    private static <T> void answer(StreamObserver<T> reply, T message) {
        reply.onNext(message);
        reply.onCompleted();
    }

    @Override
    public void getPluginInfo(Empty request, StreamObserver<PluginInfo> reply) {
        answer(reply, PluginInfo.newBuilder().setVersion("3.99.0").build());
    }

    @Override
    public void configure(ConfigureRequest request, StreamObserver<ConfigureResponse> reply) {
        answer(
                reply,
                ConfigureResponse.newBuilder()
                        .setAcceptSecrets(true)
                        .setSupportsPreview(true)
                        .build());
    }

    @Override
    public void checkConfig(CheckRequest request, StreamObserver<CheckResponse> reply) {
        check(request, reply);
    }

    @Override
    public void check(CheckRequest request, StreamObserver<CheckResponse> reply) {
        answer(reply, CheckResponse.newBuilder().setInputs(request.getNews()).build());
    }

    @Override
    public void diff(DiffRequest request, StreamObserver<DiffResponse> reply) {
        answer(
                reply,
                DiffResponse.newBuilder()
                        .setChanges(DiffResponse.DiffChanges.DIFF_NONE)
                        .build());
    }

    @Override
    public void create(CreateRequest request, StreamObserver<CreateResponse> reply) {
        answer(
                reply,
                CreateResponse.newBuilder()
                        .setId(UUID.randomUUID().toString())
                        .setProperties(request.getProperties())
                        .build());
    }

    @Override
    public void read(ReadRequest request, StreamObserver<ReadResponse> reply) {
        answer(
                reply,
                ReadResponse.newBuilder()
                        .setId(request.getId())
                        .setProperties(request.getProperties())
                        .setInputs(request.getInputs())
                        .build());
    }
}
