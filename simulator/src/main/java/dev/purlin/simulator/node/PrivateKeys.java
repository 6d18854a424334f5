package dev.purlin.simulator.node;

import dev.purlin.simulator.http.Certificates;
import java.io.IOException;
import java.io.StringReader;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;

/** Tells whether a key belongs to a certificate, by signing with the one and verifying with the other. */
final class PrivateKeys {
    private PrivateKeys() {}

    static boolean match(String keyPem, String certificatePem) {
        try (var parser = new PEMParser(new StringReader(keyPem))) {
            Object parsed = parser.readObject();
            if (!((parsed instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : parsed)
                    instanceof PrivateKeyInfo info)) {
                return false;
            }
            PrivateKey key = new JcaPEMKeyConverter().getPrivateKey(info);
            Signature signature =
                    Signature.getInstance(key.getAlgorithm().equals("RSA") ? "SHA256withRSA" : "SHA256withECDSA");
            signature.initSign(key);
            byte[] signed = signature.sign();
            signature.initVerify(Certificates.parse(certificatePem).getPublicKey());
            return signature.verify(signed);
        } catch (IOException | GeneralSecurityException e) {
            return false;
        }
    }
}
