package dev.purlin.proxmox.acme;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Create;
import dev.purlin.kit.Delete;
import dev.purlin.kit.Effect;
import dev.purlin.kit.Update;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import dev.purlin.proxmox.client.Section;
import dev.purlin.proxmox.client.Sections;
import dev.purlin.proxmox.client.Task;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;

/** Each write is a task in which Proxmox talks to the authority. A delete deactivates the account there. */
final class AcmeAccounts extends Sections<AcmeAccount> {
    static final Section<AcmeAccount> SECTION = Section.of(AcmeAccount.class, "ACME account", "cluster/acme/account");
    private static final Duration TIMEOUT = Duration.ofMinutes(10);

    AcmeAccounts(Proxmox proxmox) {
        super(proxmox, SECTION);
    }

    /** Unlike other sections, the account does not exist until the task has succeeded. */
    @Override
    public String create(Create<AcmeAccount> create) {
        AcmeAccount declared = create.declared();
        String what = "ACME account " + declared.name();

        var replyLost = new AtomicBoolean();
        Optional<JsonNode> task = SECTION.list(proxmox, Value.empty()).create(creating(declared), () -> {
            replyLost.set(true);
            return fetch(declared).isPresent();
        });
        try {
            task.ifPresent(id -> new Task(proxmox, id).await("registering " + what, TIMEOUT));
        } catch (ProxmoxException e) {
            if (e.is(ProxmoxException.Kind.UNCERTAIN)) {
                create.exists(declared.name());
            }
            // The attempt whose reply was lost may have finished ahead of this one.
            if (!replyLost.get() || !e.is(ProxmoxException.Kind.EXISTS)) {
                throw e;
            }
        }
        return declared.name();
    }

    /** An account that a failed run was still registering must not be taken for a deleted one. */
    @Override
    public void update(Update<AcmeAccount> update) {
        if (update.resumes()) {
            proxmox.onlineNodes().stream()
                    .flatMap(node -> Task.running(proxmox, node, "acmeregister", "").stream())
                    .forEach(task -> task.outwait("registering an ACME account", TIMEOUT));
        }
        super.update(update);
    }

    /** Some authorities store no contacts, so their absence is not drift. */
    @Override
    protected AcmeAccount decode(JsonNode json, AcmeAccount known) {
        String stored = Loose.list(json.path("account").path("contact")).stream()
                .map(contact -> contact.replaceFirst("^mailto:", ""))
                .collect(Collectors.joining(","));
        return Records.with(super.decode(json, known), "contact", stored.isEmpty() ? known.contact() : stored);
    }

    @Override
    public List<Effect> losses(Delete<AcmeAccount> delete) {
        return List.of(Effect.Kind.DESTROYS.saying(delete.doing() + " the ACME account "
                + delete.ref().known().name() + " deactivates it at its authority for good"));
    }

    /** The authority gives each account a URL of its own. */
    @Override
    protected Optional<String> fingerprint(JsonNode json) {
        return Loose.text(json.path("location"));
    }
}
