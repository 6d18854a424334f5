package dev.purlin.consul;

import dev.purlin.testkit.ConsulVersion;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterClassTemplateInvocationCallback;
import org.junit.jupiter.api.extension.ClassTemplateInvocationContext;
import org.junit.jupiter.api.extension.ClassTemplateInvocationContextProvider;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;

/** What a class that runs {@link OnEachConsul} has before it just now. Classes of one process run one at a time. */
enum Backend {
    INSTALLED,
    AS_CURRENT,
    STAND_IN;

    private static volatile Backend now = INSTALLED;

    static Backend now() {
        return now;
    }

    static final class Turns implements ClassTemplateInvocationContextProvider {
        @Override
        public boolean supportsClassTemplate(ExtensionContext context) {
            return true;
        }

        @Override
        public Stream<Turn> provideClassTemplateInvocationContexts(ExtensionContext context) {
            String since = context.getRequiredTestClass()
                    .getAnnotation(OnEachConsul.class)
                    .since();
            ConsulVersion installed = ConsulVersion.installed();
            Stream<Backend> backends;
            if (since.equals("1.7")) {
                backends = installed.isAtLeast("2.0") ? Stream.of(INSTALLED) : Stream.of(INSTALLED, AS_CURRENT);
            } else if (!since.equals(OnEachConsul.NONE) && installed.isAtLeast(since)) {
                backends = Stream.of(INSTALLED, STAND_IN);
            } else {
                backends = Stream.of(STAND_IN);
            }
            return backends.map(Turn::new);
        }
    }

    record Turn(Backend backend) implements ClassTemplateInvocationContext, AfterClassTemplateInvocationCallback {
        @Override
        public String getDisplayName(int index) {
            return backend.name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }

        @Override
        public void prepareInvocation(ExtensionContext context) {
            now = backend;
        }

        @Override
        public List<Extension> getAdditionalExtensions() {
            return List.of(this);
        }

        @Override
        public void afterClassTemplateInvocation(ExtensionContext context) {
            now = INSTALLED;
        }
    }
}
