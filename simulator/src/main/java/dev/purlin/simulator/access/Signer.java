package dev.purlin.simulator.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.UUID;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Signs with a random key of its own. */
final class Signer {
    private final SecretKeySpec key;

    Signer(String algorithm) {
        key = new SecretKeySpec(UUID.randomUUID().toString().getBytes(UTF_8), algorithm);
    }

    byte[] sign(byte[] content) {
        try {
            Mac mac = Mac.getInstance(key.getAlgorithm());
            mac.init(key);
            return mac.doFinal(content);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    String sign(String content) {
        return Base64.getEncoder().encodeToString(sign(content.getBytes(UTF_8)));
    }
}
