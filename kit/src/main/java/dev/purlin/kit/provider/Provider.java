package dev.purlin.kit.provider;

import dev.purlin.kit.text.Redactor;
import java.util.List;
import java.util.Optional;

/**
 * A provider: its settings, how they become a client, and its resources and functions.
 *
 * @param <S> the record of settings
 * @param <C> the client that lifecycles and lookups are made from
 */
public interface Provider<S extends Record & Provider.Settings, C> {
    /** The settings that every provider has. */
    interface Settings {
        String ON_CONFLICT = "What an update does about an outside edit that it would overwrite: `fail` (the default)"
                + " or `overwrite`. Also `PURLIN_ON_CONFLICT`.";

        String PREFLIGHT =
                "What a preview does about a change that the server would refuse: `warn` (the default) or `fail`."
                        + " `off` skips the checks, also at `up`. Also `PURLIN_PREFLIGHT`.";

        Optional<String> onConflict();

        Optional<String> preflight();
    }

    /**
     * How the provider presents itself.
     *
     * @param version the newest release of the published SDKs that it serves; Pulumi warns about a lower one
     */
    record Info(String name, String displayName, String version, String description) {}

    Info info();

    Class<S> settings();

    /** Empty for a provider that replaces none. */
    default Optional<Lineage> lineage() {
        return Optional.empty();
    }

    /** Makes the client without calling the server. Credentials that are not secret settings go to the redactor. */
    C connect(S settings, Environment environment, Redactor redactor);

    /** A name that all clients of the same servers agree on, whatever address they use. It may call the server. */
    String cluster(C client);

    /** Called once, when the first resource or function is needed. */
    void register(Registry<C> registry);

    /** Empty if no setting decides where objects go. */
    default Optional<Placement<C>> placement(C client) {
        return Optional.empty();
    }

    /** Gives back what the client holds on the server. Engines that kill their plugins never get here. */
    default void disconnect(C client) {}

    /** What the server would leave out of its lists without saying so. Throws if it cannot be asked at all. */
    default List<String> blindSpots(C client) {
        return List.of();
    }

    /** Each returns when something may have changed on the server, and is then run again. Without any, a watcher polls. */
    default List<Runnable> watches(C client) {
        return List.of();
    }
}
