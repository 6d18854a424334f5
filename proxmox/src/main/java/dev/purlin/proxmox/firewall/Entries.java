package dev.purlin.proxmox.firewall;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Create;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Problems;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.Write;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import java.util.List;
import java.util.Optional;

/**
 * What aliases, IP sets and security groups share: each is an entry in an index, and is renamed in place. The ID stays
 * the first name, since Pulumi cannot change it in an update.
 */
abstract class Entries<R extends Record> extends Scoped<R> {
    private final String noun;
    private final String part;
    private final String key;

    /** {@code part} is the index's path in the firewall, and {@code key} the parameter that has the name. */
    Entries(Proxmox proxmox, String noun, String part, String key) {
        super(proxmox);
        this.noun = noun;
        this.part = part;
        this.key = key;
    }

    /** The object behind an entry of the index; empty if it has just gone. */
    abstract Optional<R> load(Scope scope, JsonNode entry);

    /** Gives the entry the wanted name and comment, and whatever else the index holds, by a create that names it. */
    void save(Scope scope, JsonNode entry, R wanted) {
        index(scope)
                .post(adding(wanted)
                        .set("comment", comment(wanted))
                        .set("rename", nameIn(entry))
                        .guardedBy(entry));
    }

    /** Brings what the object holds beside its entry, if anything, from the live state to the wanted one. */
    void fill(Scope scope, R live, R wanted, Write<R> write) {}

    /** Whether a create takes over an object of its name, as the existing provider does for some. */
    boolean takesOver() {
        return false;
    }

    /** The parameters that add the entry. */
    Params adding(R declared) {
        return Params.of(key, Spellings.lower(name(declared)))
                .set("comment", Optional.of(comment(declared)).filter(text -> !text.isEmpty()));
    }

    @Override
    public void review(Optional<R> recorded, R declared, Problems problems) {
        Scope scope = scope(declared);
        if (takesOver()
                && recorded.isEmpty()
                && scope.isKnown()
                && !name(declared).isEmpty()
                && entry(scope, name(declared)).isPresent()) {
            problems.warn(
                    "name",
                    "is taken: " + describe(scope, name(declared))
                            + " exists already, and gets the declared content in place of its own; import it to see the difference first");
        }
    }

    @Override
    public final String create(Create<R> create) {
        R declared = create.declared();
        Scope scope = scope(declared);
        String name = name(declared);
        scope.requireExists(proxmox);
        boolean existed = entry(scope, name).isPresent();
        if (existed && !takesOver()) {
            throw taken(scope, name);
        } else if (!existed) {
            index(scope).create(adding(declared), () -> entry(scope, name).isPresent());
        }
        create.exists(name);
        R live = find(scope, declared).orElseThrow(() -> vanished(scope, name));
        create.reached(live);
        persist(() -> saveIfChanged(scope, entry(scope, name).orElseThrow(() -> vanished(scope, name)), declared));
        fill(scope, live, declared, create);
        return name;
    }

    @Override
    final Optional<R> find(Scope scope, R known) {
        return entry(scope, name(known)).flatMap(entry -> load(scope, entry));
    }

    @Override
    public final void update(Update<R> update) {
        Scope scope = target(update);
        String old = name(update.recorded());
        String name = name(update.declared());
        boolean renames = !old.equalsIgnoreCase(name);
        if (renames && entry(scope, name).isPresent()) {
            throw taken(scope, name);
        }
        persist(() -> {
            // After a lost reply it may have its new name already.
            JsonNode entry = entry(scope, old).or(() -> entry(scope, name)).orElseThrow(update::gone);
            saveIfChanged(scope, entry, update.onto(load(scope, entry).orElseThrow(update::gone)));
        });
        if (renames) {
            update.reached(Records.with(update.recorded(), "name", name));
        }
        R live = find(scope, update.declared()).orElseThrow(update::gone);
        R wanted = update.onto(live);
        fill(scope, live, wanted, update);
        update.reached(wanted);
    }

    private void saveIfChanged(Scope scope, JsonNode entry, R wanted) {
        if (differs(entry, wanted)) {
            save(scope, entry, wanted);
        }
    }

    boolean differs(JsonNode entry, R wanted) {
        return !nameIn(entry).equalsIgnoreCase(name(wanted))
                || !Spellings.remark(Loose.text(entry.path("comment"))).equals(comment(wanted));
    }

    @Override
    public final Ref<R> locate(Ref<R> given) {
        int slash = given.id().lastIndexOf('/');
        String name = given.id().substring(slash + 1);
        Ref<R> ref = given.withId(name).with("name", name);
        if (slash < 0) {
            return ref;
        }
        return Scope.parse(given.id().substring(0, slash))
                .filter(this::canBeIn)
                .orElseThrow(() -> new ProviderException("the ID must look like "
                        + String.join(
                                " or ",
                                given.known()
                                        .getClass()
                                        .getAnnotation(ImportId.class)
                                        .value())))
                .into(ref);
    }

    @Override
    public final List<Listed> list() {
        return Scope.all(proxmox)
                .filter(this::canBeIn)
                .flatMap(scope -> index(scope)
                        .get()
                        .valueStream()
                        .map(this::nameIn)
                        .map(name ->
                                new Listed(importId(scope, name), scope.isGuest() ? scope.label() + "-" + name : name)))
                .toList();
    }

    boolean canBeIn(Scope scope) {
        return !scope.isNode();
    }

    String importId(Scope scope, String name) {
        return scope.importId() + "/" + name;
    }

    final Endpoint index(Scope scope) {
        return scope.at(proxmox, part);
    }

    /** Proxmox lower-cases the names of sets and groups when it reads them, and then finds them by no other spelling. */
    final Endpoint item(Scope scope, String name) {
        return index(scope).at(Spellings.lower(name));
    }

    final Optional<JsonNode> entry(Scope scope, String name) {
        return index(scope)
                .get()
                .valueStream()
                .filter(entry -> nameIn(entry).equalsIgnoreCase(name))
                .findFirst();
    }

    final String nameIn(JsonNode entry) {
        return entry.path(key).asText();
    }

    private String name(R resource) {
        return Records.toValue(resource).get("name").text();
    }

    private String comment(R resource) {
        return Spellings.remark(
                Optional.of(Records.toValue(resource).get("comment").text()));
    }

    private ProviderException taken(Scope scope, String name) {
        return new ProviderException(describe(scope, name)
                + " exists already; choose another name, or import it by the ID " + importId(scope, name));
    }

    private ProviderException vanished(Scope scope, String name) {
        return new ProviderException(
                describe(scope, name) + " was deleted while it was being created; run `pulumi up --refresh`");
    }

    private String describe(Scope scope, String name) {
        return "the " + noun + " " + name + " of " + scope;
    }
}
