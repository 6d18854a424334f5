package dev.purlin.proxmox.storage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Create;
import dev.purlin.kit.Delete;
import dev.purlin.kit.Effect;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Problems;
import dev.purlin.kit.Update;
import dev.purlin.kit.Write;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import java.util.List;
import java.util.Optional;

/** Backup storages, whose encryption key Proxmox shows only when it makes one. */
final class PbsStorages extends StorageSections<Pbs> {
    private static final String KEY = "encryption-key";
    private static final String GENERATED = "generatedEncryptionKey";

    PbsStorages(Proxmox proxmox) {
        super(proxmox, Pbs.class, "pbs");
    }

    @Override
    public void review(Optional<Pbs> recorded, Pbs declared, Problems problems) {
        super.review(recorded, declared, problems);
        boolean keeps = declared.key().equals(Optional.of(Pbs.GENERATE));
        if (!keeps
                && recorded.filter(old -> old.key().isPresent() && !old.key().equals(declared.key()))
                        .isPresent()) {
            problems.warn(
                    "encryptionKey",
                    "changes, and existing backups can be restored only with the old key; keep a copy of "
                            + keyFile(declared));
        }
    }

    @Override
    public List<Effect> losses(Delete<Pbs> delete) {
        Pbs recorded = delete.ref().known();
        return recorded.key().stream()
                .map(key -> Effect.Kind.DESTROYS.saying(delete.doing()
                        + " the storage deletes its encryption key; keep a copy of " + keyFile(recorded)))
                .toList();
    }

    @Override
    protected Params creating(Pbs declared) {
        return super.creating(declared).set(KEY, declared.key());
    }

    @Override
    protected void created(Create<Pbs> create, Optional<JsonNode> reply) {
        keep(create, reply);
        if (reply.isEmpty() && create.declared().generateEncryptionKey().orElse(false)) {
            Operation.warn(
                    "the reply with the new encryption key was lost; copy the key from " + keyFile(create.declared()));
        }
    }

    @Override
    protected Params updating(JsonNode json, Pbs live, Update<Pbs> update) {
        Params changes = super.updating(json, live, update);
        Optional<String> wanted = update.declared().key();
        if (wanted.equals(Optional.of(Pbs.GENERATE))) {
            // A second key would lock the user out of the backups made with the first.
            return json.has(KEY) ? changes : changes.set(KEY, Pbs.GENERATE);
        }
        if (wanted.equals(update.recorded().key())) {
            return changes;
        }
        return wanted.isPresent() ? changes.set(KEY, wanted) : changes.unset(KEY);
    }

    @Override
    protected void updated(Update<Pbs> update, JsonNode reply) {
        keep(update, Optional.of(reply));
    }

    @Override
    protected Pbs decode(JsonNode json, Pbs known) {
        boolean inUse = json.has(KEY) && known.generateEncryptionKey().orElse(false);
        return Records.with(
                super.decode(json, known),
                GENERATED,
                known.generatedEncryptionKey().filter(key -> inUse));
    }

    private void keep(Write<Pbs> write, Optional<JsonNode> reply) {
        reply.flatMap(data -> Loose.text(data.path("config").path(KEY)))
                .ifPresent(key -> write.reached(Records.with(write.declared(), GENERATED, proxmox.secret(key))));
    }

    private static String keyFile(Pbs pbs) {
        return "/etc/pve/priv/storage/" + pbs.storage().resourceId() + ".enc";
    }
}
