package dev.purlin.proxmox.firewall;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Delete;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Plan;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Step;
import dev.purlin.kit.Update;
import dev.purlin.kit.Write;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import java.util.ArrayList;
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

    /** What brings the rest of the object, if it has any, to the wanted state. A new object has no live one. */
    List<Step> fill(Scope scope, Optional<R> live, R wanted, Write<R> write) {
        return List.of();
    }

    /** Deletes the object. One that is already gone is a success. */
    abstract void delete(R known);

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
    public final Plan planCreate(Create<R> create) {
        R declared = create.declared();
        Scope scope = scope(declared);
        String name = name(declared);
        if (!scope.isKnown() || !create.problems().isKnown("name")) {
            return Plan.of();
        }
        Optional<JsonNode> entry = entry(scope, name);
        if (entry.isPresent() && !create.isReplanned()) {
            create.meets(
                    takesOver()
                            ? Existing.takenOver(
                                    "name is taken: " + describe(scope, name)
                                            + " exists already, and gets the declared content in place of its own; import it to see the difference first")
                            : taken(scope, name));
        }
        Step first = Step.of("adding " + describe(scope, name), () -> {
            if (entry.isEmpty()) {
                index(scope).create(adding(declared), () -> entry(scope, name).isPresent());
            }
            create.exists(name);
        });
        var steps = new ArrayList<>(List.of(first.needing(List.of(scope.existing(proxmox, create)))));
        entry.ifPresent(found -> steps.addAll(saving(scope, found, declared)));
        if (create.problems().isKnown("")) {
            steps.addAll(fill(scope, entry.flatMap(found -> load(scope, found)), declared, create));
        }
        return Plan.of(steps);
    }

    @Override
    final Optional<R> find(Scope scope, R known) {
        return entry(scope, name(known)).flatMap(entry -> load(scope, entry));
    }

    @Override
    final Plan planUpdate(Update<R> update, Scope scope) {
        String old = name(update.recorded());
        String name = name(update.declared());
        Optional<JsonNode> before = entry(scope, old);
        Optional<JsonNode> renamed = old.equalsIgnoreCase(name) ? Optional.empty() : entry(scope, name);
        // After a lost reply it may have its new name already.
        if (renamed.isPresent() && (before.isPresent() || !(update.isReplanned() || update.resumes()))) {
            update.meets(taken(scope, name));
        }
        JsonNode entry = before.or(() -> renamed)
                .or(() -> update.earlier().stream()
                        .flatMap(aim -> entry(scope, name(aim)).stream())
                        .findFirst())
                .orElseThrow(update::gone);
        R live = load(scope, entry).orElseThrow(update::gone);
        R wanted = update.onto(live);
        var steps = new ArrayList<>(saving(scope, entry, wanted));

        steps.addAll(fill(scope, Optional.of(live), wanted, update));
        return Plan.of(steps).onSuccess(() -> update.reached(wanted)).onFailure(failure -> {
            // The read that follows must look under the name that it has now.
            if (!old.equalsIgnoreCase(name) && isRenamed(scope, old)) {
                update.reached(Records.with(update.recorded(), "name", name));
            }
        });
    }

    private boolean isRenamed(Scope scope, String old) {
        try {
            return Operation.afterwards(() -> entry(scope, old).isEmpty());
        } catch (ProviderException unknown) {
            return false;
        }
    }

    private List<Step> saving(Scope scope, JsonNode entry, R wanted) {
        Step step = Step.of("changing " + describe(scope, nameIn(entry)), () -> save(scope, entry, wanted));
        return differs(entry, wanted) ? List.of(step.replanning()) : List.of();
    }

    @Override
    public final List<Address> addresses(Ref<R> ref) {
        return List.of(scope(ref.known()).address(part, Spellings.lower(name(ref.known()))));
    }

    @Override
    public final Plan planDelete(Delete<R> delete) {
        R known = delete.ref().known();
        return Plan.of(Step.of("deleting " + describe(scope(known), name(known)), () -> delete(known))
                .replanning());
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

    private Existing taken(Scope scope, String name) {
        return Existing.named(describe(scope, name), importId(scope, name));
    }

    private String describe(Scope scope, String name) {
        return "the " + noun + " " + name + " of " + scope;
    }
}
