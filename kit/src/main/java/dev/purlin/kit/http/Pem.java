package dev.purlin.kit.http;

import dev.purlin.kit.ProviderException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.util.encoders.DecoderException;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;

/** Reads certificates and keys. {@code source} is the setting that a failure names; no failure quotes the text. */
public final class Pem {

    private Pem() {}

    /**
     * The blocks of a text, without the remarks between them.
     *
     * @throws IllegalArgumentException if one is damaged
     */
    public static List<PemObject> blocks(String text) {
        var blocks = new ArrayList<PemObject>();
        try (var reader = new PemReader(unindented(text))) {
            for (PemObject block = reader.readPemObject(); block != null; block = reader.readPemObject()) {
                blocks.add(block);
            }
        } catch (IOException | DecoderException e) {
            throw new IllegalArgumentException("holds a damaged PEM block; copy it again", e);
        }
        return blocks;
    }

    /** Programs indent PEM text, and join files that each begin with a byte-order mark. */
    private static Reader unindented(String text) {
        return new StringReader(text.replace("\uFEFF", "")
                .replace("----------", "-----\n-----")
                .lines()
                .map(String::strip)
                .collect(Collectors.joining("\n")));
    }

    public static List<X509Certificate> certificates(String text, String source) {
        var certificates = new ArrayList<X509Certificate>();
        try {
            for (PemObject block : blocks(text)) {
                if (block.getType().equals("CERTIFICATE")) {
                    var der = new ByteArrayInputStream(block.getContent());
                    certificates.add((X509Certificate)
                            CertificateFactory.getInstance("X.509").generateCertificate(der));
                }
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

    /** Apart, so that most of Bouncy Castle is loaded only when there is a key. */
    private static final class Keys {
        static Optional<PrivateKeyInfo> read(String text) {
            try (var parser = new PEMParser(unindented(text))) {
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
