package dev.purlin.kit.host;

import dev.purlin.kit.value.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The other plugins of the same package that this run of the engine has started, one for each provider. */
public interface Siblings {
    /** The function through which a plugin is asked what it declares. No schema lists it. */
    String TOKEN = "purlin:internal:claims";

    Siblings NONE = new Siblings() {
        @Override
        public void join() {}

        @Override
        public List<Value> ask(Value question) {
            return List.of();
        }
    };

    /** Lets the others find this plugin. */
    void join();

    /** The answer of each. */
    List<Value> ask(Value question);

    /** A file that all of them, and no other run, know by this name. Empty if there can be none. */
    default Optional<Path> sharedFile(String name) {
        return Optional.empty();
    }
}
