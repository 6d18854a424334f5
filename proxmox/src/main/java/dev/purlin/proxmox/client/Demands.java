package dev.purlin.proxmox.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.io.Resources;
import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Lack;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Reference;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What an act on a resource needs of Proxmox VE, as far as its place in the API tells: {@code privileges.txt}, and its node. */
public final class Demands {
    private static final Pattern PLACE = Pattern.compile("\\{(\\w+)}");
    private static final Supplier<Map<String, List<String>>> TABLE = Suppliers.memoize(Demands::load);

    private Demands() {}

    public static List<Need> at(String place, Proxmox proxmox, Act act, Record resource, Need... more) {
        Value properties = Records.toValue(resource);
        List<String> columns =
                Objects.requireNonNull(TABLE.get().get(place), () -> place + " is not in privileges.txt");
        int column = List.of(Act.READ, Act.CREATE, Act.UPDATE, Act.DELETE).indexOf(act);
        Stream<Need> privileges = Splitter.on(',')
                .trimResults()
                .omitEmptyStrings()
                .splitToStream(columns.get(Math.min(column, columns.size() - 1)))
                .map(text -> privilege(proxmox, text, properties));
        return Stream.of(node(proxmox, act, properties.get("nodeName").text()).stream(), privileges, Stream.of(more))
                .flatMap(needs -> needs)
                .toList();
    }

    private static Need privilege(Proxmox proxmox, String text, Value properties) {
        if (text.equals("root")) {
            return new RootLogin(proxmox, () -> "");
        }
        String[] parts = text.replace("? ", "").split(" on ", 2);
        String path = PLACE.matcher(parts[1])
                .replaceAll(place ->
                        Matcher.quoteReplacement(properties.get(place.group(1)).text()));
        Privilege privilege = Privilege.on(proxmox, path, parts[0].split("/", -1));
        return text.startsWith("?") ? privilege.listed() : privilege;
    }

    /** That the node which a write names is there. An update of what is on a node that is down fails at its first read. */
    public static List<Need> node(Proxmox proxmox, Act act, String node) {
        // The API takes this name for the node that is asked.
        if (node.isEmpty() || node.equals("localhost") || act == Act.READ || act == Act.DELETE) {
            return List.of();
        }
        var exists = new Reference(
                "nodeName",
                "node",
                node,
                Address.of("node", node),
                look -> Optional.<Collection<String>>of(nodes(proxmox, look).keySet())
                        .filter(names -> !names.contains(node)));
        return act == Act.CREATE ? List.of(exists, online(proxmox, node)) : List.of(exists);
    }

    public static Need online(Proxmox proxmox, String node) {
        return Need.of(
                "nodeName",
                look -> Optional.of(Lack.of("names the node " + node + ", which is offline"))
                        .filter(lack -> "offline".equals(nodes(proxmox, look).get(node))));
    }

    /** Whether it is worth asking the node anything. */
    public static boolean answers(Proxmox proxmox, Look look, String node) {
        return node.equals("localhost")
                || !nodes(proxmox, look).getOrDefault(node, "offline").equals("offline");
    }

    private static Map<String, String> nodes(Proxmox proxmox, Look look) {
        return look.once(
                "nodes",
                () -> proxmox.at("nodes")
                        .get()
                        .valueStream()
                        .collect(Collectors.toMap(
                                node -> node.path("node").asText(),
                                node -> node.path("status").asText())));
    }

    private static Map<String, List<String>> load() {
        try {
            return Resources.readLines(Resources.getResource("dev/purlin/proxmox/privileges.txt"), UTF_8).stream()
                    .filter(line -> !line.startsWith("#"))
                    .map(Splitter.on('|').trimResults()::splitToList)
                    .collect(Collectors.toMap(row -> row.get(0), row -> row.subList(1, row.size())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
