package dev.purlin.simulator.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Digest;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.Type;
import dev.purlin.simulator.http.Certificates;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.security.auth.x500.X500Principal;

/** The certificates of each node. A custom one is stored and shown, but the server goes on presenting its own. */
public final class NodeCertificates {
    private static final String CUSTOM = "pveproxy-ssl.pem";
    private static final String BLOCK = "-----BEGIN (LABEL)-----[\\sA-Za-z0-9+/=]+-----END \\1-----\\s*";
    private static final Pattern CERTIFICATE = Pattern.compile(BLOCK.replace("LABEL", "CERTIFICATE"));
    private static final Pattern KEY = Pattern.compile(BLOCK.replace("LABEL", "[A-Z ]+"));
    private static final Schema UPLOAD = Schema.of(
            "certificates!:chain key:key force:bool restart:bool",
            Map.of(
                    "chain",
                    Type.format("PEM-formatted certificate chain", CERTIFICATE.asPredicate()),
                    "key",
                    Type.format("PEM-formatted string", KEY.asPredicate())));

    private final Map<String, ObjectNode> custom = new HashMap<>();

    /** Each cluster makes an authority of its own, by which clients tell it from another. */
    private final String authority = HexFormat.ofDelimiter(":")
            .withUpperCase()
            .formatHex(Digest.algorithm("SHA-256")
                    .digest(UUID.randomUUID().toString().getBytes(UTF_8)));

    private final Map<String, String> keys = new HashMap<>();

    /** The node's custom certificate as the API describes it. */
    public Optional<ObjectNode> custom(String node) {
        return Optional.ofNullable(custom.get(node));
    }

    /** Sets the custom certificate to one from {@link Certificates#issue}, as an ACME order does. */
    public ObjectNode install(String node, String chain, boolean force) {
        return store(node, chain, Certificates.keyPem(), force);
    }

    public void remove(String node) {
        custom.remove(node);
        keys.remove(node);
    }

    void register(Routes routes) {
        String path = "/nodes/{node}/certificates";
        routes.get(path + "/info")
                .anyUser()
                .returns(call -> Stream.concat(
                        Stream.of(
                                describe("pve-root-ca.pem", Certificates.SERVER).put("fingerprint", authority),
                                describe("pve-ssl.pem", Certificates.SERVER)),
                        custom(call.node()).stream()));
        routes.post(path + "/custom")
                .needs("/nodes/{node}", "Sys.Modify")
                .takes(UPLOAD)
                .returns(this::upload);
        routes.delete(path + "/custom")
                .needs("/nodes/{node}", "Sys.Modify")
                .takes("restart:bool")
                .does(call -> remove(call.node()));
    }

    private ObjectNode upload(Call call) {
        String key = call.find("key").orElse(keys.get(call.node()));
        if (key == null) {
            throw ApiError.parameter("key", "Attempted to upload custom certificate without (existing) key.");
        }
        return store(call.node(), call.text("certificates"), key, call.flag("force"));
    }

    private ObjectNode store(String node, String chain, String key, boolean force) {
        ApiError.failIf(
                !force && custom.containsKey(node), "Custom certificate file exists but force flag is not set.");
        ObjectNode info = describe(CUSTOM, chain);
        ApiError.failIf(
                !PrivateKeys.match(key, info.path("pem").asText()),
                "Setting certificate files failed - key does not match the certificate (chain)");
        custom.put(node, info);
        keys.put(node, key);
        return info;
    }

    static String fingerprint(String pem) {
        return describe("", pem).path("fingerprint").asText();
    }

    private static ObjectNode describe(String filename, String chain) {
        // Of a chain, only the first certificate is shown.
        String pem = CERTIFICATE
                .matcher(chain)
                .results()
                .map(block -> block.group().strip() + "\n")
                .findFirst()
                .orElse(chain);
        try {
            X509Certificate certificate = Certificates.parse(pem);
            Collection<List<?>> names = Objects.requireNonNullElse(certificate.getSubjectAlternativeNames(), List.of());
            ObjectNode info = Json.object(
                    "filename", filename,
                    "fingerprint",
                            HexFormat.ofDelimiter(":")
                                    .withUpperCase()
                                    .formatHex(Digest.algorithm("SHA-256").digest(certificate.getEncoded())),
                    "subject", oneLine(certificate.getSubjectX500Principal()),
                    "issuer", oneLine(certificate.getIssuerX500Principal()),
                    "notbefore", certificate.getNotBefore().toInstant().getEpochSecond(),
                    "notafter", certificate.getNotAfter().toInstant().getEpochSecond(),
                    "san", names.stream().map(name -> name.get(1).toString()),
                    "pem", pem);
            if (certificate.getPublicKey() instanceof RSAPublicKey rsa) {
                info.put("public-key-type", "rsaEncryption")
                        .put("public-key-bits", rsa.getModulus().bitLength());
            } else if (certificate.getPublicKey() instanceof ECPublicKey ec) {
                info.put("public-key-type", "id-ecPublicKey")
                        .put("public-key-bits", ec.getParams().getOrder().bitLength());
            }
            return info;
        } catch (GeneralSecurityException e) {
            throw ApiError.failure("unable to read certificate from '" + filename + "'");
        }
    }

    /** OpenSSL's form, such as {@code /O=Example/CN=host}. */
    private static String oneLine(X500Principal name) {
        return Stream.of(name.getName().split("(?<!\\\\),")).reduce("", (later, part) -> "/" + part + later);
    }
}
