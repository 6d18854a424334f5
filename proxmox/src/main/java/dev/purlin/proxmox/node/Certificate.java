package dev.purlin.proxmox.node;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.http.Pem;
import dev.purlin.proxmox.client.EpochSeconds;
import dev.purlin.proxmox.client.Param;
import java.util.List;
import java.util.Optional;

@Doc("The certificate that a node's web interface and API present. Writing or deleting it restarts them.")
@ImportId("<nodeName>")
public record Certificate(
        @Doc("The node.") @Key @Replaces String nodeName,

        @Doc("The certificate, as PEM text.") @As(PemText.class)
        String certificate,

        @Doc("The intermediate certificates, as PEM text.") @Kept @As(PemText.class)
        Optional<String> certificateChain,

        @Doc("The certificate's key, as PEM text without a passphrase.") @Secret @Kept
        String privateKey,

        @Doc("Lets a create replace a custom certificate that the node has already.") @Kept
        Optional<Boolean> overwrite,

        @Doc("The file that holds it.") @Output @Param("filename")
        Optional<String> fileName,

        @Doc("Who issued it.") @Output Optional<String> issuer,
        @Doc("Whom it was issued to.") @Output Optional<String> subject,

        @Doc("The names and addresses that it is valid for.") @Output @Param("san")
        List<String> subjectAlternativeNames,

        @Doc("When it became valid, in RFC 3339 form.") @Output @Param(value = "notbefore", via = EpochSeconds.class)
        Optional<String> startDate,

        @Doc("When it expires, in RFC 3339 form.") @Output @Param(value = "notafter", via = EpochSeconds.class)
        Optional<String> expirationDate,

        @Doc("Its key's algorithm, such as `rsa`.") @Output Optional<String> publicKeyType,

        @Doc("Its key's size in bits.") @Output @Param("public-key-bits")
        Optional<Integer> publicKeySize,

        @Doc("Its SHA-256 fingerprint.") @Output @Param("fingerprint")
        Optional<String> sslFingerprint)
        implements Checked {

    /** Not every Proxmox VE refuses a key that does not fit, and its API does not start with one. */
    @Override
    public void check(Problems problems) {
        try {
            certificateChain
                    .filter(text -> !text.isBlank())
                    .ifPresent(text -> Pem.certificates(text, "certificateChain"));
            if (privateKey.isEmpty()) {
                Pem.certificates(certificate, "certificate");
            } else {
                Pem.identity(certificate, "certificate", privateKey, "privateKey");
            }
        } catch (ProviderException e) {
            String[] propertyAndText = String.valueOf(e.getMessage()).split(" ", 2);
            problems.add(propertyAndText[0], propertyAndText[1], "certificate");
        }
    }

    /** Whether both start with the same certificate, however it is wrapped and whatever follows it. */
    boolean isSameAs(Certificate other) {
        return !certificate.isEmpty()
                && !other.certificate.isEmpty()
                && Pem.certificates(certificate, "certificate")
                        .get(0)
                        .equals(Pem.certificates(other.certificate, "certificate")
                                .get(0));
    }
}
