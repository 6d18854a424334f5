package dev.purlin.kit.rpc;

import com.google.protobuf.ByteString;
import com.google.protobuf.Empty;
import com.google.protobuf.Struct;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.host.Configuration;
import dev.purlin.kit.host.Outcome;
import dev.purlin.kit.host.ResourceHandler;
import dev.purlin.kit.host.Session;
import dev.purlin.kit.host.Siblings;
import dev.purlin.kit.host.State;
import dev.purlin.kit.properties.Diff;
import dev.purlin.kit.properties.Secrecy;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.provider.Lineage;
import dev.purlin.kit.provider.Provider;
import dev.purlin.kit.schema.Schema;
import dev.purlin.kit.schema.TerraformMapping;
import dev.purlin.kit.time.Clock;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import io.grpc.stub.StreamObserver;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import pulumirpc.Plugin.PluginInfo;
import pulumirpc.Provider.CheckRequest;
import pulumirpc.Provider.CheckResponse;
import pulumirpc.Provider.ConfigureRequest;
import pulumirpc.Provider.ConfigureResponse;
import pulumirpc.Provider.CreateRequest;
import pulumirpc.Provider.CreateResponse;
import pulumirpc.Provider.DeleteRequest;
import pulumirpc.Provider.DiffRequest;
import pulumirpc.Provider.DiffResponse;
import pulumirpc.Provider.GetMappingRequest;
import pulumirpc.Provider.GetMappingResponse;
import pulumirpc.Provider.GetMappingsRequest;
import pulumirpc.Provider.GetMappingsResponse;
import pulumirpc.Provider.GetSchemaRequest;
import pulumirpc.Provider.GetSchemaResponse;
import pulumirpc.Provider.InvokeRequest;
import pulumirpc.Provider.InvokeResponse;
import pulumirpc.Provider.ListRequest;
import pulumirpc.Provider.ListResponse;
import pulumirpc.Provider.ProviderHandshakeRequest;
import pulumirpc.Provider.ProviderHandshakeResponse;
import pulumirpc.Provider.ReadRequest;
import pulumirpc.Provider.ReadResponse;
import pulumirpc.Provider.UpdateRequest;
import pulumirpc.Provider.UpdateResponse;
import pulumirpc.ResourceProviderGrpc;

/** Pulumi's {@code ResourceProvider} service for one provider. */
public final class ProviderService extends ResourceProviderGrpc.ResourceProviderImplBase implements AutoCloseable {
    private final Provider<?, ?> provider;
    private final Environment environment;
    private final Siblings siblings;
    private final Calls calls;
    private volatile @Nullable Session<?> session;

    public ProviderService(
            Provider<?, ?> provider, Environment environment, EngineLog log, Siblings siblings, Clock clock) {
        this.siblings = siblings;
        this.provider = provider;
        this.environment = environment;
        this.calls = new Calls(log, clock);
    }

    @Override
    public void handshake(ProviderHandshakeRequest request, StreamObserver<ProviderHandshakeResponse> reply) {
        calls.answer(
                reply,
                "",
                0,
                call -> ProviderHandshakeResponse.newBuilder()
                        .setAcceptSecrets(true)
                        .setSupportsAutonamingConfiguration(true)
                        .build());
    }

    @Override
    public void getPluginInfo(Empty request, StreamObserver<PluginInfo> reply) {
        calls.answer(
                reply,
                "",
                0,
                call -> PluginInfo.newBuilder()
                        .setVersion(provider.info().version())
                        .build());
    }

    @Override
    public void getSchema(GetSchemaRequest request, StreamObserver<GetSchemaResponse> reply) {
        calls.answer(
                reply,
                "",
                0,
                call -> GetSchemaResponse.newBuilder()
                        .setSchema(Json.text(Schema.of(provider)))
                        .build());
    }

    @Override
    public void getMappings(GetMappingsRequest request, StreamObserver<GetMappingsResponse> reply) {
        calls.answer(
                reply,
                "",
                0,
                call -> GetMappingsResponse.newBuilder()
                        .addAllProviders(lineage(request.getKey()).map(Lineage::terraform).stream()
                                .toList())
                        .build());
    }

    @Override
    public void getMapping(GetMappingRequest request, StreamObserver<GetMappingResponse> reply) {
        calls.answer(
                reply,
                "",
                0,
                call -> lineage(request.getKey())
                        .filter(lineage -> request.getProvider().isEmpty()
                                || request.getProvider().equals(lineage.terraform()))
                        .map(lineage -> GetMappingResponse.newBuilder()
                                .setProvider(lineage.terraform())
                                .setData(ByteString.copyFrom(
                                        Json.bytes(TerraformMapping.of(Schema.of(provider), lineage))))
                                .build())
                        .orElse(GetMappingResponse.getDefaultInstance()));
    }

    private Optional<Lineage> lineage(String key) {
        return provider.lineage().filter(any -> key.equals("terraform") || key.equals("tf"));
    }

    @Override
    public void checkConfig(CheckRequest request, StreamObserver<CheckResponse> reply) {
        calls.answer(reply, request.getUrn(), 0, call -> {
            return checked(call, new Configuration(provider.settings()).check(Structs.toValue(request.getNews())));
        });
    }

    @Override
    public void diffConfig(DiffRequest request, StreamObserver<DiffResponse> reply) {
        calls.answer(reply, request.getUrn(), 0, call -> {
            Struct old = request.hasOldInputs() ? request.getOldInputs() : request.getOlds();
            List<Diff.Change> changes = new Configuration(provider.settings())
                    .diff(Structs.toValue(old), Structs.toValue(request.getNews())).stream()
                            .map(name -> new Diff.Change(PropertyPath.ROOT.at(name), Diff.Kind.UPDATE, false))
                            .toList();
            return Messages.diff(changes, false);
        });
    }

    @Override
    public void configure(ConfigureRequest request, StreamObserver<ConfigureResponse> reply) {
        calls.answer(reply, "", 0, call -> {
            session = Session.open(
                    provider, Structs.toValue(request.getArgs()), environment, calls.credentials, siblings);
            return ConfigureResponse.newBuilder()
                    .setAcceptSecrets(true)
                    .setSupportsPreview(true)
                    .setSupportsAutonamingConfiguration(true)
                    .build();
        });
    }

    @Override
    public void invoke(InvokeRequest request, StreamObserver<InvokeResponse> reply) {
        calls.answer(reply, "", 0, call -> {
            Value arguments = Structs.toValue(request.getArgs());
            Outcome outcome = request.getTok().equals(Siblings.TOKEN)
                    ? new Outcome(session().claims().answer(arguments), List.of())
                    : session().invoke(request.getTok(), arguments, call.redactor);
            return InvokeResponse.newBuilder()
                    .setReturn(Structs.of(outcome.value()))
                    .addAllFailures(Messages.failures(outcome, call::clean))
                    .build();
        });
    }

    @Override
    public void check(CheckRequest request, StreamObserver<CheckResponse> reply) {
        onResource(
                reply,
                request.getUrn(),
                0,
                target -> checked(
                        target.call(),
                        target.handler()
                                .check(
                                        request.getUrn(),
                                        target.value(request.getOlds()),
                                        target.value(request.getNews()),
                                        () -> Messages.autoName(request))));
    }

    @Override
    public void diff(DiffRequest request, StreamObserver<DiffResponse> reply) {
        onResource(reply, request.getUrn(), 0, target -> {
            State old = target.state(request.getId(), request.getOlds(), request.getOldInputs());
            ResourceHandler.Difference found = target.handler()
                    .diff(request.getUrn(), old, target.value(request.getNews()), request.getIgnoreChangesList());
            return Messages.diff(found.changes(), found.deleteFirst());
        });
    }

    @Override
    public void create(CreateRequest request, StreamObserver<CreateResponse> reply) {
        onResource(reply, request.getUrn(), request.getTimeout(), target -> {
            State state = target.handler()
                    .create(request.getUrn(), target.value(request.getProperties()), request.getPreview());
            return CreateResponse.newBuilder()
                    .setId(state.id())
                    .setProperties(Structs.of(state.outputs()))
                    .build();
        });
    }

    @Override
    public void read(ReadRequest request, StreamObserver<ReadResponse> reply) {
        onResource(
                reply,
                request.getUrn(),
                request.getTimeout(),
                target -> target.handler()
                        .read(target.state(request.getId(), request.getProperties(), request.getInputs()))
                        .map(state -> ReadResponse.newBuilder()
                                .setId(state.id())
                                .setProperties(Structs.of(state.outputs()))
                                .setInputs(Structs.of(state.inputs()))
                                .build())
                        .orElse(ReadResponse.getDefaultInstance()));
    }

    @Override
    public void list(ListRequest request, StreamObserver<ListResponse> reply) {
        calls.stream(reply, "", 0, call -> {
            if (request.getQuery().getFieldsCount() > 0) {
                throw new ProviderException("a list takes no query; leave it out");
            }
            return session().resource(request.getToken()).list().stream()
                    .limit(request.getLimit() > 0 ? request.getLimit() : Long.MAX_VALUE)
                    .map(one -> ListResponse.newBuilder()
                            .setResult(ListResponse.Result.newBuilder()
                                    .setId(one.importId())
                                    .setName(one.name()))
                            .build())
                    .toList();
        });
    }

    @Override
    public void update(UpdateRequest request, StreamObserver<UpdateResponse> reply) {
        onResource(reply, request.getUrn(), request.getTimeout(), target -> {
            State old = target.state(request.getId(), request.getOlds(), request.getOldInputs());
            Value inputs = target.value(request.getNews());
            State state = target.handler()
                    .update(request.getUrn(), old, inputs, request.getIgnoreChangesList(), request.getPreview());
            return UpdateResponse.newBuilder()
                    .setProperties(Structs.of(state.outputs()))
                    .build();
        });
    }

    @Override
    public void delete(DeleteRequest request, StreamObserver<Empty> reply) {
        onResource(reply, request.getUrn(), request.getTimeout(), target -> {
            target.handler()
                    .delete(
                            request.getUrn(),
                            target.state(request.getId(), request.getProperties(), request.getOldInputs()));
            return Empty.getDefaultInstance();
        });
    }

    @Override
    public void cancel(Empty request, StreamObserver<Empty> reply) {
        calls.stopAll();
        reply.onNext(Empty.getDefaultInstance());
        reply.onCompleted();
    }

    @Override
    public void close() {
        calls.stopAll();
        Session<?> open = session;
        if (open != null) {
            open.close();
        }
    }

    /** A call about one resource. Reading its values through here tells the redactor about their secrets. */
    private record Target(ResourceHandler<?> handler, Calls.Call call) {
        Value value(Struct struct) {
            Value value = Structs.toValue(struct);
            call.redactor.addSecretsIn(Secrecy.declared(handler.shape().type(), value));
            return value;
        }

        State state(String id, Struct outputs, Struct inputs) {
            return new State(id, value(outputs), value(inputs));
        }
    }

    private <T> void onResource(StreamObserver<T> reply, String urn, double timeout, Function<Target, T> work) {
        calls.answer(
                reply, urn, timeout, call -> work.apply(new Target(session().resource(Messages.typeIn(urn)), call)));
    }

    private static CheckResponse checked(Calls.Call call, Outcome outcome) {
        call.redactor.addSecretsIn(outcome.value());
        return CheckResponse.newBuilder()
                .setInputs(Structs.of(outcome.value()))
                .addAllFailures(Messages.failures(outcome, call::clean))
                .build();
    }

    private Session<?> session() {
        Session<?> open = session;
        if (open == null) {
            throw new ProviderException("the provider is not configured yet");
        }
        return open;
    }
}
