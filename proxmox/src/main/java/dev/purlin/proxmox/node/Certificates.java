package dev.purlin.proxmox.node;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Codec;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

final class Certificates extends NodeSettings<Certificate> {
    private static final String CUSTOM_FILE = "pveproxy-ssl.pem";
    private static final Pattern FAMILY = Pattern.compile("ecdsa|dsa|rsa");

    Certificates(Proxmox proxmox) {
        super(proxmox, "_certificate", "its certificate");
    }

    @Override
    public Optional<Existing> existing(Certificate declared) {
        return declared.overwrite().orElse(false)
                ? Optional.empty()
                : find(declared)
                        .map(found -> Existing.refused(
                                declared.nodeName() + " has a custom certificate already",
                                "set overwrite to replace it, or import it"));
    }

    @Override
    public String create(Create<Certificate> create) {
        Certificate declared = create.declared();
        boolean overwrite = declared.overwrite().orElse(false);

        // The node may now present a certificate that this run does not trust, so the reply serves as the read.
        custom(declared.nodeName())
                .create(
                        upload(declared).set("force", overwrite),
                        () -> find(declared).filter(declared::isSameAs).isPresent())
                .ifPresent(info -> create.observed(decode(info, declared)));
        return id(declared.nodeName());
    }

    @Override
    public Optional<Certificate> read(Ref<Certificate> ref) {
        return find(ref.known());
    }

    @Override
    public void update(Update<Certificate> update) {
        Certificate declared = update.declared();
        Params upload = upload(declared);
        Certificate recorded = update.recorded();
        if (!update.resumes()
                && recorded.certificate().equals(declared.certificate())
                && recorded.certificateChain().equals(declared.certificateChain())
                && recorded.privateKey().equals(declared.privateKey())) {
            return;
        }
        // A certificate and its key go together, so an outside one cannot be kept while anything else changes.
        Certificate live = find(recorded).orElseThrow(update::gone);
        if (Stream.concat(Stream.of(recorded, declared), update.earlier().stream())
                .noneMatch(live::isSameAs)) {
            update.overwrites(List.of("certificate"));
        }
        update.reached(recorded);
        update.observed(decode(custom(declared.nodeName()).send("POST", upload.set("force", true)), declared));
    }

    @Override
    public void delete(Ref<Certificate> ref) {
        read(ref).ifPresent(live -> {
            if (live.isSameAs(ref.known())) {
                custom(node(ref)).with("restart", true).delete();
            } else {
                Operation.warn(node(ref) + " has another custom certificate by now, which is left in place");
            }
        });
    }

    @Override
    public List<Listed> list() {
        return super.list().stream()
                .filter(node -> info(node.name()).isPresent() && !ordersItsOwn(node.name()))
                .toList();
    }

    /** A certificate from ACME lies in the same file, and is listed as that resource. */
    private boolean ordersItsOwn(String node) {
        JsonNode config = proxmox.at("nodes/{}/config", node).get();
        return config.path("acme").asText().contains("domains=")
                || config.propertyStream().anyMatch(entry -> entry.getKey().startsWith("acmedomain"));
    }

    private Optional<Certificate> find(Certificate known) {
        return info(known.nodeName()).map(info -> decode(info, known));
    }

    private Optional<JsonNode> info(String node) {
        return proxmox.at("nodes/{}/certificates/info", node)
                .get()
                .valueStream()
                .filter(info -> info.path("filename").asText().equals(CUSTOM_FILE))
                .findFirst();
    }

    /** Proxmox shows the first certificate of the file alone, so the known text stands while that one is the same. */
    private static Certificate decode(JsonNode info, Certificate known) {
        String type = info.path("public-key-type").asText();
        ObjectNode json = info.<ObjectNode>deepCopy()
                .put("node-name", known.nodeName())
                .put("certificate", info.path("pem").asText())
                .put(
                        "public-key-type",
                        FAMILY.matcher(type)
                                .results()
                                .map(family -> family.group())
                                .findFirst()
                                .orElse(type));
        Certificate live = Codec.decode(json, Certificate.class);
        return live.isSameAs(known) ? Records.with(live, "certificate", known.certificate()) : live;
    }

    /** With no key, as after an import, the node keeps the one that it has. */
    private static Params upload(Certificate declared) {
        return Params.of(
                        "certificates",
                        PemText.blocks(declared.certificate())
                                + PemText.blocks(declared.certificateChain().orElse("")))
                .set("key", Optional.of(PemText.blocks(declared.privateKey())).filter(key -> !key.isEmpty()))
                .set("restart", true);
    }

    private Endpoint custom(String node) {
        return proxmox.at("nodes/{}/certificates/custom", node);
    }

    @Override
    String place() {
        return "nodes/{nodeName}/certificates";
    }

    @Override
    public List<Listed> strays(Supplier<List<Listed>> uncovered, Predicate<Address> covered) {
        return uncovered.get();
    }
}
