package dev.purlin.kit.host;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.kit.Look;
import dev.purlin.kit.Problems;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.properties.Check;
import dev.purlin.kit.properties.Intent;
import dev.purlin.kit.properties.Secrecy;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.provider.Provider;
import dev.purlin.kit.provider.Registry;
import dev.purlin.kit.provider.Spelling;
import dev.purlin.kit.request.Requests;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.value.Value;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A configured provider: its client, and the handlers made from it as they are needed. */
public final class Session<C> implements AutoCloseable {
    private final Provider<?, C> provider;
    private final C client;
    private final Run run;
    private final Map<String, ResourceHandler<?>> handlers = new ConcurrentHashMap<>();
    private final IdentityHashMap<Registry.ResourceEntry<C, ?>, Places<C, ?>> types = new IdentityHashMap<>();
    private @Nullable Registry<C> registry;

    private Session(Provider<?, C> provider, C client, Run run) {
        this.provider = provider;
        this.client = client;
        this.run = run;
    }

    public static <S extends Record & Provider.Settings, C> Session<C> open(
            Provider<S, C> provider, Value config, Environment environment, Redactor redactor, Siblings siblings) {
        Value parsed = new Configuration(provider.settings()).parse(config);
        redactor.addSecretsIn(parsed);
        S settings = Records.bind(provider.settings(), parsed);
        String onConflict =
                choice(environment, settings.onConflict(), "onConflict", "PURLIN_ON_CONFLICT", "fail", "overwrite");
        String preflight =
                choice(environment, settings.preflight(), "preflight", "PURLIN_PREFLIGHT", "warn", "fail", "off");
        C client = provider.connect(settings, environment, redactor);
        var claims = new Claims(siblings, () -> provider.cluster(client));
        var checks = new Preflight(Preflight.Mode.valueOf(preflight.toUpperCase(Locale.ROOT)), new Looks(claims));
        return new Session<>(
                provider,
                client,
                new Run(
                        Requests.of(environment),
                        claims,
                        checks,
                        new Replacements(),
                        new Queues(siblings),
                        onConflict.equals("overwrite")));
    }

    /** The first choice is the default. */
    private static String choice(
            Environment environment, Optional<String> setting, String name, String variable, String... choices) {
        String chosen = environment.or(setting, variable).orElse(choices[0]);
        if (!List.of(choices).contains(chosen)) {
            throw new ProviderException(name + " (or " + variable + ") must be " + String.join(" or ", choices));
        }
        return chosen;
    }

    public Claims claims() {
        return run.claims();
    }

    /** For looking at needs outside a call of the engine. */
    public Look look() {
        return run.look("");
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
                    return new ResourceHandler<>(type(entry), spelling.get(), entry.spellings(), run);
                }
            }
            throw unknown("resource", token);
        });
    }

    /** All tokens of a resource share one lifecycle, and with it its locks. */
    private synchronized <R extends Record> Places<C, ?> type(Registry.ResourceEntry<C, R> entry) {
        return types.computeIfAbsent(
                entry,
                unused -> new Places<>(
                        provider.placement(client),
                        new ResourceType<>(entry.record(), entry.lifecycle().apply(client)),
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

    public List<String> blindSpots() {
        return provider.blindSpots(client);
    }

    public List<Runnable> watches() {
        return provider.watches(client);
    }

    /** The same for all sessions that reach the same servers. */
    public String cluster() {
        return provider.cluster(client);
    }
}
