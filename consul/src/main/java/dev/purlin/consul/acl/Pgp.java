package dev.purlin.consul.acl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.purlin.kit.ProviderException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import org.bouncycastle.bcpg.SymmetricKeyAlgorithmTags;
import org.bouncycastle.openpgp.PGPEncryptedDataGenerator;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPLiteralData;
import org.bouncycastle.openpgp.PGPLiteralDataGenerator;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.api.OpenPGPCertificate;
import org.bouncycastle.openpgp.api.OpenPGPKeyReader;
import org.bouncycastle.openpgp.operator.bc.BcPGPDataEncryptorBuilder;
import org.bouncycastle.openpgp.operator.bc.BcPublicKeyKeyEncryptionMethodGenerator;

/** Encrypts text for the owner of a PGP key. Only this class loads the PGP library. */
final class Pgp {
    private static final String MEND = "give the output of `gpg --export NAME | base64` or `gpg --export --armor NAME`";

    private Pgp() {}

    /** The message in base64, as {@code base64 -d | gpg -d} reads it. */
    static String encrypt(String text, String publicKey) {
        var encryptor = new PGPEncryptedDataGenerator(new BcPGPDataEncryptorBuilder(SymmetricKeyAlgorithmTags.AES_256)
                .setWithIntegrityPacket(true)
                .setSecureRandom(new SecureRandom()));
        encryptor.addMethod(new BcPublicKeyKeyEncryptionMethodGenerator(encryptionKey(publicKey.strip())));
        byte[] plain = text.getBytes(UTF_8);
        var message = new ByteArrayOutputStream();
        try (OutputStream encrypted = encryptor.open(message, new byte[1024]);
                OutputStream literal = new PGPLiteralDataGenerator()
                        .open(encrypted, PGPLiteralData.BINARY, "", plain.length, PGPLiteralData.NOW)) {
            literal.write(plain);
        } catch (IOException | PGPException e) {
            throw new ProviderException("cannot encrypt for pgpKey: " + e.getMessage(), e);
        }
        return Base64.getEncoder().encodeToString(message.toByteArray());
    }

    private static PGPPublicKey encryptionKey(String text) {
        if (text.startsWith("keybase:")) {
            throw new ProviderException("pgpKey must be the key itself, not a Keybase name; " + MEND);
        }
        List<OpenPGPCertificate.OpenPGPComponentKey> keys;
        try {
            byte[] bytes = text.startsWith("-----")
                    ? text.getBytes(UTF_8)
                    : Base64.getMimeDecoder().decode(text);
            keys = new OpenPGPKeyReader().parseCertificate(bytes).getEncryptionKeys();
        } catch (IOException | RuntimeException e) {
            // The library reports damaged input with exceptions of many kinds.
            throw new ProviderException("pgpKey is not a PGP public key; " + MEND, e);
        }
        return keys.stream()
                .map(OpenPGPCertificate.OpenPGPComponentKey::getPGPPublicKey)
                .max(Comparator.comparing(PGPPublicKey::getCreationTime))
                .orElseThrow(() -> new ProviderException(
                        "pgpKey has no valid key for encryption; it may be expired, revoked or for signing only"));
    }
}
