package dev.purlin.kit.http;

import dev.purlin.kit.ProviderException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;

/** Reads certificates and keys. {@code source} is the setting that a failure names; no failure quotes the text. */
public final class Pem {
    private static final Pattern CERTIFICATE =
            Pattern.compile("-----BEGIN CERTIFICATE-----([^-]*)-----END CERTIFICATE-----");

    private Pem() {}

    public static List<X509Certificate> certificates(String text, String source) {
        var certificates = new ArrayList<X509Certificate>();
        try {
            for (Matcher block = CERTIFICATE.matcher(text); block.find(); ) {
                var der = new ByteArrayInputStream(Base64.getMimeDecoder().decode(block.group(1)));
                certificates.add((X509Certificate)
                        CertificateFactory.getInstance("X.509").generateCertificate(der));
            }
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new ProviderException(source + " holds a damaged certificate; copy it again", e);
        }
        if (certificates.isEmpty()) {
            throw new ProviderException(
                    source + " holds no certificate; it must be PEM, with a BEGIN CERTIFICATE line");
        }
        return certificates;
    }

    /** A certificate with its key, which may be in PKCS #8, PKCS #1 or SEC 1 form. */
    public static Tls.Identity identity(String certificate, String certificateSource, String key, String keySource) {
        List<X509Certificate> chain = certificates(certificate, certificateSource);
        PrivateKeyInfo info = Keys.read(key)
                .orElseThrow(() -> new ProviderException(
                        keySource + " holds no usable private key; it must be PEM, without a passphrase"));
        try {
            String algorithm = chain.get(0).getPublicKey().getAlgorithm();
            PrivateKey secret =
                    KeyFactory.getInstance(algorithm).generatePrivate(new PKCS8EncodedKeySpec(info.getEncoded()));
            var signature = Signature.getInstance(
                    switch (algorithm) {
                        case "EC" -> "SHA256withECDSA";
                        case "RSA" -> "SHA256withRSA";
                        default -> algorithm;
                    });
            signature.initSign(secret);
            byte[] signed = signature.sign();
            signature.initVerify(chain.get(0).getPublicKey());
            if (signature.verify(signed)) {
                return new Tls.Identity(chain, secret);
            }
        } catch (GeneralSecurityException | IOException e) {
            // A key of another algorithm does not belong to the certificate either.
        }
        throw new ProviderException(keySource + " is not the key of the certificate in " + certificateSource);
    }

    /** Apart, so that Bouncy Castle is loaded only when there is a key. */
    private static final class Keys {
        static Optional<PrivateKeyInfo> read(String text) {
            String lines = text.replace("\uFEFF", "").lines().map(String::strip).collect(Collectors.joining("\n"));
            try (var parser = new PEMParser(new StringReader(lines))) {
                for (Object block = parser.readObject(); block != null; block = parser.readObject()) {
                    if (block instanceof PEMKeyPair pair) {
                        return Optional.of(pair.getPrivateKeyInfo());
                    }
                    if (block instanceof PrivateKeyInfo info) {
                        return Optional.of(info);
                    }
                }
                return Optional.empty();
            } catch (IOException | RuntimeException damaged) {
                return Optional.empty();
            }
        }
    }
}
