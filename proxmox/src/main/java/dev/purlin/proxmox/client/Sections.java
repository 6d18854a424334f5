package dev.purlin.proxmox.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.PlainLifecycle;
import dev.purlin.kit.Problems;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Section.Trait;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The lifecycle of every {@link Section}. A resource that needs more overrides the protected steps. */
public class Sections<R extends Record> implements PlainLifecycle<R> {
    private static final Duration TASK_TIMEOUT = Duration.ofMinutes(10);

    protected final Proxmox proxmox;
    protected final Section<R> section;

    public Sections(Proxmox proxmox, Section<R> section) {
        this.proxmox = proxmox;
        this.section = section;
    }

    @Override
    public void review(Optional<R> recorded, R declared, Problems problems) {
        Codec.check(declared, problems);
    }

    /** Without this look, a lost reply could also make someone else's section pass for ours. */
    @Override
    public Optional<Existing> existing(R declared) {
        return fetch(declared).map(found -> Existing.named(section.describe(Records.toValue(declared)), id(declared)));
    }

    @Override
    public String create(Create<R> create) {
        R declared = create.declared();
        Value keys = Records.toValue(declared);

        Endpoint target = section.has(Trait.CREATED_AT_NAME) ? item(declared) : section.list(proxmox, keys);
        Optional<JsonNode> reply =
                target.create(creating(declared), () -> fetch(declared).isPresent());
        create.exists(id(declared));
        reply.ifPresent(data -> new Task(proxmox, data).await("creating " + section.describe(keys), TASK_TIMEOUT));
        created(create, reply);
        return id(declared);
    }

    @Override
    public Optional<R> read(Ref<R> ref) {
        R known = identified(ref);

        return fetch(known)
                .filter(json -> isOwn(ref, json))
                .map(json -> decode(section.checked(json, Records.toValue(known)), known));
    }

    @Override
    public void update(Update<R> update) {
        R known = identified(update.ref());

        JsonNode json = fetch(known).filter(found -> isOwn(update.ref(), found)).orElseThrow(update::gone);
        Params changes = updating(json, decode(json, known), update);
        if (!changes.isEmpty()) {
            JsonNode reply = item(known).put(completed(changes, json));
            new Task(proxmox, reply).await("updating " + section.describe(Records.toValue(known)), TASK_TIMEOUT);
            updated(update, reply);
        }
    }

    private Params completed(Params changes, JsonNode read) {
        if (section.has(Trait.TYPE_ON_UPDATE)) {
            changes.and(section.type());
        }
        if (section.has(Trait.DIGEST)) {
            changes.guardedBy(read);
        }
        if (section.has(Trait.DELETE_ARRAY)) {
            changes.deletingByArray();
        }
        return section.has(Trait.BLANKS) ? changes.blanking() : changes;
    }

    @Override
    public List<Need> needs(Act act, R resource, Look look) {
        return Demands.at(
                section.path(),
                proxmox,
                act,
                resource,
                alsoNeeds(act, resource, look).toArray(Need[]::new));
    }

    @Override
    public List<Address> provides(R resource, boolean isNew) {
        return List.of(section.address(Records.toValue(resource)));
    }

    @Override
    public List<Address> addresses(Ref<R> ref) {
        return List.of(section.address(Records.toValue(identified(ref))));
    }

    @Override
    public void delete(Ref<R> ref) {
        R known = identified(ref);
        if (fetch(known).filter(found -> isOwn(ref, found)).isEmpty()) {
            return;
        }
        try {
            new Task(proxmox, item(known).send("DELETE", deleting(known)))
                    .await("deleting " + section.describe(Records.toValue(known)), TASK_TIMEOUT);
        } catch (ProxmoxException e) {
            // What is missing may be something that the section refers to.
            if (!e.is(ProxmoxException.Kind.MISSING) || fetch(known).isPresent()) {
                throw e;
            }
        }
    }

    @Override
    public Ref<R> locate(Ref<R> given) {
        List<String> keys = section.keys();
        String[] parts = given.id().split("/", keys.size());
        if (parts.length < keys.size()) {
            throw new ProviderException("the ID must look like <" + String.join(">/<", keys) + ">");
        }
        Ref<R> ref = given;
        for (int i = 0; i < parts.length; i++) {
            ref = ref.with(keys.get(i), parts[i]);
        }
        return ref;
    }

    /** A section below another has no single list, so its resource lists it itself. */
    @Override
    public List<Listed> list() {
        if (!section.parents().isEmpty() || !section.existsOn(proxmox)) {
            return List.of();
        }
        return section.entries(proxmox, Value.empty()).stream()
                .filter(entry -> !isBuiltIn(entry))
                .map(entry -> new Listed(section.nameIn(entry), section.nameIn(entry)))
                .toList();
    }

    /** The resource's ID. Whoever changes its form changes {@link #locate} too. */
    protected String id(R record) {
        return section.id(Records.toValue(record));
    }

    protected Endpoint item(R known) {
        return section.item(proxmox, Records.toValue(known));
    }

    /** The section as the server shows it, whatever its type; empty if there is none. */
    protected Optional<JsonNode> fetch(R known) {
        return section.find(proxmox, Records.toValue(known));
    }

    protected R decode(JsonNode json, R known) {
        return section.bind(json, Records.toValue(known), section.record());
    }

    protected Params creating(R declared) {
        return Codec.encode(declared).without(section.inUrl()).and(section.type());
    }

    /** Runs once the section exists. The reply is empty if it was lost on the way. */
    protected void created(Create<R> create, Optional<JsonNode> reply) {}

    /** What to send; nothing is sent if it is empty. */
    protected Params updating(JsonNode json, R live, Update<R> update) {
        return Codec.changes(json, live, update);
    }

    protected void updated(Update<R> update, JsonNode reply) {}

    protected Params deleting(R known) {
        return Params.none();
    }

    /** What the properties add to the needs of every section of this kind. */
    protected List<Need> alsoNeeds(Act act, R resource, Look look) {
        return List.of();
    }

    protected boolean isBuiltIn(JsonNode entry) {
        return false;
    }

    /** What tells the section from a later one of its name. Proxmox keeps no such thing for most. */
    protected Optional<String> fingerprint(JsonNode json) {
        return Optional.empty();
    }

    /** A section of another type under the recorded name is someone else's too. */
    protected final boolean isOwn(Ref<R> ref, JsonNode json) {
        return (!ref.isRecorded() || section.isOfType(json))
                && fingerprint(json)
                        .map(live ->
                                ref.fingerprint().recognises(section.describe(Records.toValue(identified(ref))), live))
                        .orElse(true);
    }

    /** The known properties. State that the bridge wrote may have a key in its ID alone. */
    protected final R identified(Ref<R> ref) {
        boolean whole = section.keys().stream()
                .noneMatch(key -> ref.properties().get(key).text().isEmpty());
        return (whole || ref.id().isEmpty() ? ref : locate(ref)).known();
    }
}
