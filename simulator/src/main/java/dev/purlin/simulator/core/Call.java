package dev.purlin.simulator.core;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One request as a handler sees it. Parameters from the path are among the others. */
public final class Call {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([\\w-]+)}");

    private final Cluster cluster;
    private final Caller caller;
    private final Set<String> inPath;
    private final @Nullable Upload upload;
    private final ObjectNode envelope = Json.object();
    private ObjectNode parameters;

    Call(Cluster cluster, Caller caller, ObjectNode parameters, Set<String> inPath, @Nullable Upload upload) {
        this.cluster = cluster;
        this.caller = caller;
        this.parameters = parameters;
        this.inPath = inPath;
        this.upload = upload;
    }

    void validate(Schema schema) {
        parameters = schema.check(parameters);
    }

    public Cluster cluster() {
        return cluster;
    }

    public Caller caller() {
        return caller;
    }

    public boolean has(String name) {
        return parameters.hasNonNull(name);
    }

    public Optional<String> find(String name) {
        return has(name) ? Optional.of(text(name)) : Optional.empty();
    }

    /** Puts a parameter into its normal form, for whatever reads it next. */
    public void replace(String name, String value) {
        parameters.put(name, value);
    }

    /** Empty if it was not sent. */
    public String text(String name) {
        return parameters.path(name).asText("");
    }

    public long number(String name, long otherwise) {
        return parameters.path(name).asLong(otherwise);
    }

    public boolean flag(String name) {
        return flag(name, false);
    }

    public boolean flag(String name, boolean otherwise) {
        return has(name) ? number(name, 0) == 1 : otherwise;
    }

    /** The items of an array or a {@code -list}; none if it was not sent. */
    public List<String> list(String name) {
        return Json.list(parameters.path(name));
    }

    public String node() {
        return text("node");
    }

    public int vmid() {
        return parameters.path("vmid").asInt();
    }

    /** A copy of the parameters, without those in the path, {@code digest}, {@code delete} and the ones named. */
    public ObjectNode options(String... except) {
        return parameters
                .deepCopy()
                .remove(inPath)
                .remove(List.of("digest", "delete"))
                .remove(List.of(except));
    }

    /** The file of a multipart request. */
    public Upload upload() {
        return ApiError.found(upload, "missing temporary file name");
    }

    /** Fails if the request carries a digest other than this one. */
    public void checkDigest(String current) {
        ApiError.failIf(
                !List.of("", "0", current).contains(text("digest")),
                "detected modified configuration - file changed by other user? Try again.");
    }

    /** Whether the caller has any of the privileges. The path may name parameters, as in {@code /vms/{vmid}}. */
    public boolean can(String path, String... anyOf) {
        return Stream.of(anyOf).anyMatch(privilege -> caller.privileges().test(expand(path), privilege));
    }

    /** Fails with 403 unless the caller has all of the privileges. */
    public void need(String path, String... allOf) {
        Stream.of(allOf).forEach(privilege -> needAny(path, privilege));
    }

    public void needAny(String path, String... anyOf) {
        if (!can(path, anyOf)) {
            throw ApiError.forbidden(expand(path) + ", " + String.join("|", anyOf));
        }
    }

    /** Starts a task on the node in the path, or else on the first, and returns its UPID. */
    public String task(String type, Object id, Consumer<Task> body) {
        String node = inPath.contains("node") ? node() : Cluster.NODES.get(0);
        return cluster.part(Tasks.class).start(node, type, id.toString(), caller.id(), body);
    }

    /** Puts a value such as {@code total} or {@code changes} beside {@code data} in the reply. */
    public void attach(String name, Object value) {
        envelope.set(name, Json.of(value));
    }

    ObjectNode reply(@Nullable Object data) {
        return envelope.set("data", Json.of(data));
    }

    private String expand(String path) {
        return PLACEHOLDER.matcher(path).replaceAll(name -> Matcher.quoteReplacement(text(name.group(1))));
    }
}
