package dev.purlin.kit.host;

import dev.purlin.kit.value.Value;
import java.util.List;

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
}
