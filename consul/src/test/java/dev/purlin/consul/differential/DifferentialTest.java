package dev.purlin.consul.differential;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.Cluster;
import dev.purlin.consul.standin.CatalogRoutes;
import dev.purlin.consul.standin.ConfigEntryRoutes;
import dev.purlin.consul.standin.ExportRoutes;
import dev.purlin.consul.standin.Namespaces;
import dev.purlin.consul.standin.OperatorRoutes;
import dev.purlin.consul.standin.PeeringRoutes;
import dev.purlin.consul.standin.QueryRoutes;
import dev.purlin.consul.standin.StandIn;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Differences;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Applies the same declarations with terraform-provider-consul and with Purlin, each to a server of its own, and
 * compares the servers after create, update and destroy. A file lists the differences that are meant, each with words
 * from its row in the manual.
 */
class DifferentialTest {
    private static JsonNode file(String name) throws IOException {
        try (InputStream in = DifferentialTest.class.getResourceAsStream(name)) {
            return Props.json(new String(in.readAllBytes(), UTF_8));
        }
    }

    @Test
    void onTheRealConsul() throws IOException {
        try (var first = new ConsulServer("{}", false);
                var second = new ConsulServer("{}", false);
                var theirs = new Cluster(first.ready().address());
                var ours = new Cluster(second.ready().address())) {
            compare(file("real.json5"), theirs, ours);
        }
    }

    @Test
    void onTheStandIn() throws IOException {
        try (Cluster theirs = Cluster.of(everything());
                Cluster ours = Cluster.of(everything())) {
            compare(file("stand-in.json5"), theirs, ours);
        }
    }

    @Test
    void coversEveryPublishedResource() throws IOException {
        JsonNode published = Json.parse(Files.readAllBytes(Tools.shared("contracts/consul-3.15.json")))
                .path("resources");
        Set<String> covered = Stream.of(file("real.json5"), file("stand-in.json5"))
                .flatMap(file -> Declaration.all(file.path("resources"), "").values().stream())
                .map(Declaration::token)
                .collect(Collectors.toSet());

        assertThat(covered)
                .containsAll(published.propertyStream().map(Map.Entry::getKey).toList());
    }

    private static StandIn everything() {
        var standIn = new StandIn();
        Stream.<UnaryOperator<StandIn>>of(
                        Namespaces::install,
                        CatalogRoutes::install,
                        ConfigEntryRoutes::install,
                        ExportRoutes::install,
                        OperatorRoutes::install,
                        PeeringRoutes::install,
                        QueryRoutes::install)
                .forEach(part -> assertThat(part.apply(standIn)).isSameAs(standIn));
        return standIn;
    }

    private static void compare(JsonNode file, Cluster theirs, Cluster ours) throws IOException {
        var differences = new ArrayList<String>();
        var stack = new LinkedHashMap<String, Managed>();
        Set<String> before = Contents.of(ours.api, file.path("read"));
        Set<String> unlikeAtStart = Differences.between(Contents.of(theirs.api, file.path("read")), before);
        try (var tofu = new Tofu(theirs.relay.address())) {
            for (String stage : List.of("create", "update", "destroy")) {
                Map<String, Declaration> declarations =
                        stage.equals("destroy") ? Map.of() : Declaration.all(file.path("resources"), stage);
                tofu.apply(declarations);
                apply(declarations, stack, ours.plugin());
                Set<String> after = Contents.of(ours.api, file.path("read"));
                assertThat(after).as("our server after " + stage).isNotEqualTo(before);
                before = after;
                Differences.between(Contents.of(theirs.api, file.path("read")), after).stream()
                        .filter(line -> !unlikeAtStart.contains(line))
                        .forEach(line -> differences.add(stage + " " + line));
            }
        }
        Differences.assertAllMeant(differences, file.path("meant"), "consul");
    }

    private static void apply(Map<String, Declaration> declarations, Map<String, Managed> stack, Plugin run) {
        declarations.forEach((name, declaration) -> {
            stack.put(
                    name, stack.containsKey(name) ? stack.get(name).in(run) : run.resource(declaration.token(), name));
            stack.get(name)
                    .up(Json.toValue(
                            declaration.resolved(other -> stack.get(other).id())));
        });
        var gone = new ArrayList<>(stack.keySet());
        gone.removeAll(declarations.keySet());
        Collections.reverse(gone);
        gone.forEach(name -> stack.remove(name).in(run).destroy());
    }
}
