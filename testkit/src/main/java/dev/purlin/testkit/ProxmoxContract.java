package dev.purlin.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Holds requests and replies against Proxmox's own description of its API. Each check returns the faults it found. */
public final class ProxmoxContract {
    private static final String FILE = "contracts/proxmox-api-9.1.json";
    private static @Nullable ProxmoxContract loaded;

    private final JsonNode paths;
    private final Map<String, Pattern> templates = new LinkedHashMap<>();

    private ProxmoxContract(JsonNode paths) {
        this.paths = paths;
        // A literal segment wins over a parameter, and only a volume or a network may span segments.
        paths.properties().stream()
                .map(Map.Entry::getKey)
                .sorted(Comparator.comparingLong(
                        template -> template.chars().filter(c -> c == '{').count()))
                .forEach(template -> templates.put(
                        template,
                        Pattern.compile(
                                template.replaceFirst("\\{(volume|cidr)}$", "(.+)")
                                                .replaceAll("\\{[^}]+}", "([^/]+)") + "/?")));
    }

    /** Empty where the description is not at hand; in CI that is a failure. */
    public static synchronized Optional<ProxmoxContract> find() {
        if (loaded == null) {
            loaded = Tools.findShared(FILE).map(ProxmoxContract::read).orElse(null);
        }
        return Optional.ofNullable(loaded);
    }

    private static ProxmoxContract read(Path file) {
        try {
            JsonNode paths = new ObjectMapper().readTree(file.toFile());
            ProxmoxContractErrata.apply(paths);
            return new ProxmoxContract(paths);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Checks the request, and the reply if it tells of success. */
    public List<String> exchange(String method, String path, JsonNode parameters, int status, JsonNode body) {
        var faults = new LinkedHashSet<>(request(method, path, parameters));
        if (status == 200) {
            faults.addAll(reply(method, path, body));
        }
        return List.copyOf(faults);
    }

    /** The path is decoded and below {@code /api2/json}; the parameters are an object of texts and arrays. */
    public List<String> request(String method, String path, JsonNode parameters) {
        return check(method, path, true, (values, template) -> {
            ObjectNode all = parameters.deepCopy();
            Matcher names = Pattern.compile("\\{([^}]+)}").matcher(template);
            Matcher given = Objects.requireNonNull(templates.get(template)).matcher(path);
            for (int group = 1; given.matches() && names.find(); group++) {
                all.put(names.group(1), given.group(group));
            }
            values.object("", paths.path(template).path(method).path("parameters"), all);
        });
    }

    /** The body is the whole reply, with {@code data}. */
    public List<String> reply(String method, String path, JsonNode body) {
        return check(
                method,
                path,
                false,
                (values, template) ->
                        values.value("data", paths.path(template).path(method).path("returns"), body.path("data")));
    }

    private List<String> check(
            String method, String path, boolean request, BiConsumer<ProxmoxContractValues, String> check) {
        var values = new ProxmoxContractValues(request);
        List<String> faults = templates.entrySet().stream()
                .filter(template -> paths.path(template.getKey()).has(method)
                        && template.getValue().matcher(path).matches())
                .findFirst()
                .map(template -> {
                    check.accept(values, template.getKey());
                    return values.faults();
                })
                .orElse(List.of("no such operation"));
        return faults.stream().map(fault -> method + " " + path + ": " + fault).toList();
    }
}
