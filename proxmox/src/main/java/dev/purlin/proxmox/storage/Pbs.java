package dev.purlin.proxmox.storage;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.client.Param;
import java.util.Optional;
import java.util.Set;

@Doc("A storage for backups on a Proxmox Backup Server.")
@ImportId("<resourceId>")
record Pbs(
        @Inline Storage storage,
        @Doc("The server's name or address.") @Replaces String server,
        @Doc("The datastore on that server.") @Replaces String datastore,
        @Doc("The namespace in the datastore.") Optional<String> namespace,
        @Doc("The user or API token to log in as.") String username,
        @Doc("Its password or secret.") @Secret @Kept @Param String password,

        @Doc("The SHA-256 fingerprint of the server's certificate.")
        Optional<String> fingerprint,

        @Doc("The key that backups are encrypted with, as JSON.") @Secret @Kept
        Optional<String> encryptionKey,

        @Doc("Has Proxmox make a key, unless the storage has one already.") @Kept
        Optional<Boolean> generateEncryptionKey,

        @Doc("The key that Proxmox made. Backups cannot be restored without it.") @Secret @Output @Param(Param.BY_HAND)
        Optional<String> generatedEncryptionKey,

        @Doc("The fingerprint of the key in use.") @Output @Param("encryption-key")
        Optional<String> encryptionKeyFingerprint,

        @Doc("What it may hold.") @Computed @Param("content") @OneOf("backup")
        Set<String> contents,

        @Doc("How long backups are kept.") @Shared @Param(Param.FLAT)
        Optional<Backups> backups,

        @Inline Storage.Sharing sharing)
        implements Checked {

    static final String GENERATE = "autogen";

    @Override
    public void check(Problems problems) {
        problems.atMostOne("encryptionKey", "generateEncryptionKey");
    }

    /** The value of Proxmox's {@code encryption-key}. */
    Optional<String> key() {
        return generateEncryptionKey.orElse(false)
                ? Optional.of(GENERATE)
                : encryptionKey.filter(key -> !key.isEmpty());
    }
}
