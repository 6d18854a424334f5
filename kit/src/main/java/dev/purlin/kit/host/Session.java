package dev.purlin.kit.host;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.kit.Environment;
import dev.purlin.kit.Problems;
import dev.purlin.kit.Provider;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Redactor;
import dev.purlin.kit.Registry;
import dev.purlin.kit.Spelling;
import dev.purlin.kit.plan.Check;
import dev.purlin.kit.plan.Intent;
import dev.purlin.kit.plan.Secrecy;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.value.Value;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A configured provider: its client, and the handlers made from it as they are needed. */
public final class Session<C> implements AutoCloseable {
    private final Provider<?, C> provider;
    private final C client;
    private final boolean overwrite;
    private final Map<String, ResourceHandler<?>> handlers = new ConcurrentHashMap<>();
    private final IdentityHashMap<Registry.ResourceEntry<C, ?>, Places<C, ?>> subjects = new IdentityHashMap<>();
    private @Nullable Registry<C> registry;

    private Session(Provider<?, C> provider, C client, boolean overwrite) {
        this.provider = provider;
        this.client = client;
        this.overwrite = overwrite;
    }

    public static <S extends Record & Provider.Settings, C> Session<C> open(
            Provider<S, C> provider, Value config, Environment environment, Redactor redactor) {
        Value parsed = new Configuration(provider.settings()).parse(config);
        redactor.addSecretsIn(parsed);
        S settings = Records.bind(provider.settings(), parsed);
        String onConflict =
                environment.or(settings.onConflict(), "PURLIN_ON_CONFLICT").orElse("fail");
        if (!Set.of("fail", "overwrite").contains(onConflict)) {
            throw new ProviderException("onConflict (or PURLIN_ON_CONFLICT) must be fail or overwrite");
        }
        return new Session<>(
                provider, provider.connect(settings, environment, redactor), onConflict.equals("overwrite"));
    }

    public C client() {
        return client;
    }

    public synchronized Registry<C> registry() {
        if (registry == null) {
            registry = Registry.of(provider);
        }
        return registry;
    }

    public ResourceHandler<?> resource(String token) {
        return handlers.computeIfAbsent(token, unused -> {
            for (Registry.ResourceEntry<C, ?> entry : registry().resources()) {
                Optional<Spelling> spelling = spelling(entry.spellings(), token);
                if (spelling.isPresent()) {
                    return new ResourceHandler<>(subject(entry), spelling.get(), entry.spellings(), overwrite);
                }
            }
            throw unknown("resource", token);
        });
    }

    /** All tokens of a resource share one lifecycle, and with it its locks. */
    private synchronized <R extends Record> Places<C, ?> subject(Registry.ResourceEntry<C, R> entry) {
        return subjects.computeIfAbsent(
                entry,
                unused -> new Places<>(
                        provider.placement(client),
                        new Subject<>(entry.record(), entry.lifecycle().apply(client)),
                        entry.lifecycle()));
    }

    /** Calls a function, after telling the redactor about the secrets among its arguments. */
    public Outcome invoke(String token, Value arguments, Redactor redactor) {
        for (Registry.FunctionEntry<C, ?, ?> entry : registry().functions()) {
            Optional<Spelling> spelling = spelling(entry.spellings(), token);
            if (spelling.isPresent()) {
                return invoke(entry, spelling.get(), spelling.get().toRecord(arguments), redactor);
            }
        }
        throw unknown("function", token);
    }

    private <A extends Record, R extends Record> Outcome invoke(
            Registry.FunctionEntry<C, A, R> entry, Spelling spelling, Value given, Redactor redactor) {
        Shape in = Shape.of(entry.arguments());
        Shape out = Shape.of(entry.result());
        var problems = new Problems(given);
        Value checked = Check.inputs(in, given, problems);
        if (!problems.found().isEmpty()) {
            return Outcome.of(NULL, problems, spelling);
        }
        Value arguments = Secrecy.declared(in.type(), Intent.bare(in.type(), checked));
        redactor.addSecretsIn(arguments);
        Value found = Records.toValue(entry.lookup().apply(client, Records.bind(entry.arguments(), arguments)));
        var result = new LinkedHashMap<>(arguments.fields());
        result.putAll(Intent.filled(out, found, arguments, entry.filled()).fields());
        return Outcome.of(Secrecy.restore(out, new Value.Obj(result), arguments), problems, spelling);
    }

    private static Optional<Spelling> spelling(List<Spelling> spellings, String token) {
        return spellings.stream().filter(one -> one.token().equals(token)).findFirst();
    }

    private ProviderException unknown(String kind, String token) {
        Provider.Info info = provider.info();
        return new ProviderException("Purlin has no " + kind + " " + token + "; it serves the " + info.name()
                + " SDKs up to version " + info.version());
    }

    @Override
    public void close() {
        provider.disconnect(client);
    }
}
