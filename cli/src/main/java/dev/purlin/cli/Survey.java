package dev.purlin.cli;

import dev.purlin.kit.Glance;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.host.Session;
import dev.purlin.kit.host.State;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.time.Clock;
import dev.purlin.kit.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Asks each resource of a provider for its objects. */
record Survey(Session<?> session, Redactor redactor) {
    /** What one resource found, and in its own words what it could not see. */
    record Kind(String token, List<Listed> objects, List<String> unseen) {}

    /** The main token of each resource that can list its objects. */
    List<String> tokens() {
        return session.registry().resources().stream()
                .map(entry -> entry.spellings().get(0).token())
                .toList();
    }

    List<Kind> list(List<String> tokens, Predicate<String> wanted, BiConsumer<String, String> progress) {
        var kinds = new ArrayList<Kind>();
        for (String token : tokens) {
            progress.accept("[" + (kinds.size() + 1) + "/" + tokens.size() + "]", kindOf(token));
            var unseen = new ArrayList<String>();
            var operation = new Operation(
                    (level, message) -> {
                        if (level == Operation.Level.WARNING) {
                            unseen.add(redactor.clean(message));
                        }
                    },
                    Clock.REAL);
            List<Listed> objects = List.of();
            try {
                objects = operation.run(session.resource(token)::list);
            } catch (ProviderException e) {
                unseen.add(redactor.clean(String.valueOf(e.getMessage())));
            }
            kinds.add(new Kind(
                    token,
                    objects.stream()
                            .filter(one -> wanted.test(one.name()) || wanted.test(one.importId()))
                            .toList(),
                    unseen));
        }
        return kinds;
    }

    /** A warning for each object whose generated Python will need mending. */
    List<String> brokenInPython(List<Kind> kinds) {
        var glance = new Glance();
        var warnings = new ArrayList<String>();
        for (Kind kind : kinds) {
            warnings.addAll(kind.objects().parallelStream()
                    .flatMap(object -> ImportFile.brokenInPython(inputs(glance, kind.token(), object)).stream()
                            .map(property -> redactor.clean(kindOf(kind.token()) + " " + object.name()
                                    + ": Pulumi may not escape the quotes or backslashes of " + property
                                    + " in Python; mend that text in the generated program")))
                    .toList());
        }
        return warnings;
    }

    /** Those that an import would declare. There are none if it cannot be read, and the import will say why. */
    private Value inputs(Glance glance, String token, Listed object) {
        try {
            return glance.at(
                            gap -> {},
                            () -> session.resource(token)
                                    .read(new State(object.importId(), Value.empty(), Value.empty())))
                    .map(state -> state.inputs().plain())
                    .orElse(Value.empty());
        } catch (ProviderException unreadable) {
            return Value.empty();
        }
    }

    /** The name that programs use: {@code AclPolicy}, or {@code sdn.zone.Vlan} inside a module. */
    static String kindOf(String token) {
        String module = token.substring(token.indexOf(':') + 1, token.lastIndexOf('/'));
        return (module.equals("index") ? "" : module.replace('/', '.') + ".")
                + token.substring(token.lastIndexOf(':') + 1);
    }

    static boolean isOf(String token, Predicate<String> kind) {
        return kind.test(token) || kind.test(kindOf(token));
    }
}
