package dev.purlin.proxmox.acme;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.kit.PlainLifecycle;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.proxmox.client.Demands;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import dev.purlin.proxmox.client.Task;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

/** Writes the account and the domains into a node's configuration, and then has the node order a certificate. */
final class AcmeCertificates implements PlainLifecycle<AcmeCertificate> {
    /** A DNS challenge waits for its plugin's delay, once for each domain. */
    private static final Duration TIMEOUT = Duration.ofHours(2);

    private final Proxmox proxmox;

    AcmeCertificates(Proxmox proxmox) {
        this.proxmox = proxmox;
    }

    @Override
    public Optional<Existing> existing(AcmeCertificate declared) {
        String node = declared.nodeName();
        return declared.force()
                ? Optional.empty()
                : installed(node)
                        .map(found -> Existing.refused(
                                node + " has a custom certificate already",
                                "set force to replace it, or import it by the ID " + node));
    }

    @Override
    public String create(Create<AcmeCertificate> create) {
        AcmeCertificate declared = create.declared();
        String node = declared.nodeName();

        var before = new AtomicReference<JsonNode>();
        proxmox.requests().guarded(() -> {
            JsonNode config = config(node).get();
            before.compareAndSet(null, config);
            configure(node, settingsOf(declared), config);
        });
        order(node, declared.force(), Objects.requireNonNull(before.get()), () -> create.exists(node));
        return node;
    }

    /** A domain counts only once it is certified, so a certificate that lacks one shows as drift. */
    @Override
    public Optional<AcmeCertificate> read(Ref<AcmeCertificate> ref) {
        String node = ref.id();
        return installed(node).flatMap(issued -> {
            NodeDomains settings = NodeDomains.in(config(node).get());
            if (!ref.isRecorded() && settings.domains().isEmpty()) {
                return Optional.empty();
            }
            var certified = new LinkedHashSet<>(settings.domains());
            certified.removeIf(domain -> !issued.covers(domain));
            return Optional.of(new AcmeCertificate(node, settings.account(), certified, false, issued));
        });
    }

    @Override
    public void update(Update<AcmeCertificate> update) {
        String node = update.ref().id();
        Optional<AcmeCertificate.Issued> issued = installed(node);
        if (issued.isEmpty() && !update.resumes()) {
            throw update.gone();
        }
        var before = new AtomicReference<JsonNode>();
        proxmox.requests().guarded(() -> {
            JsonNode config = config(node).get();
            before.compareAndSet(null, config);
            NodeDomains live = NodeDomains.in(config);
            NodeDomains wanted = settingsOf(update.onto(new AcmeCertificate(
                    node,
                    live.account(),
                    live.domains(),
                    false,
                    update.recorded().issued())));
            if (!wanted.equals(live)) {
                configure(node, wanted, config);
            }
        });
        // Authorities limit how often the same names are certified, so a change of plugin alone orders nothing.
        JsonNode old = Objects.requireNonNull(before.get());
        NodeDomains now = NodeDomains.in(config(node).get());
        if (update.declared().force()
                || !now.account().equals(update.recorded().account())
                || issued.filter(certificate -> isFor(certificate, now.domains()))
                        .isEmpty()) {
            order(node, true, old, () -> update.reached(update.declared()));
        }
    }

    @Override
    public List<Need> needs(Act act, AcmeCertificate certificate, Look look) {
        return Demands.at("nodes/{nodeName}/certificates/acme", proxmox, act, certificate);
    }

    @Override
    public List<Address> addresses(Ref<AcmeCertificate> ref) {
        return List.of(
                Address.of("ACME settings", ref.id().isEmpty() ? ref.known().nodeName() : ref.id()));
    }

    /** The settings go first, since the node may not be trusted or reached while it changes its certificate. */
    @Override
    public void delete(Ref<AcmeCertificate> ref) {
        String node = ref.id();
        Optional<AcmeCertificate.Issued> issued = installed(node);
        config(node).put(NodeDomains.cleared());
        issued.ifPresent(certificate -> {
            if (isFor(certificate, ref.known().domains())) {
                certificates(node).at("custom").with("restart", true).delete();
            } else {
                Operation.warn(node + " keeps its custom certificate, which is for other names than this resource's");
            }
        });
    }

    @Override
    public List<Listed> list() {
        return proxmox.onlineNodes().stream()
                .filter(node -> !NodeDomains.in(config(node).get()).domains().isEmpty()
                        && installed(node).isPresent())
                .map(node -> new Listed(node, node))
                .toList();
    }

    /**
     * Orders the certificate. If that surely failed, the settings go back to {@code before}, since the node renews its
     * present certificate by them. If it may yet succeed, {@code pending} runs instead.
     */
    private void order(String node, boolean force, JsonNode before, Runnable pending) {
        String what = "ordering a certificate for " + node;
        try {
            Optional<AcmeCertificate.Issued> old = installed(node);
            certificates(node)
                    .at("acme", "certificate")
                    .create(Params.of("force", force), () -> {
                        awaitOrders(node, what);
                        return !installed(node).equals(old);
                    })
                    .ifPresent(task -> new Task(proxmox, task).await(what, TIMEOUT));
        } catch (ProviderException e) {
            if (e instanceof ProxmoxException refusal && !refusal.is(ProxmoxException.Kind.UNCERTAIN)) {
                restore(node, before);
            } else {
                pending.run();
            }
            throw e;
        }
    }

    /** An order whose reply was lost is still running, and must not be placed twice. */
    private void awaitOrders(String node, String what) {
        proxmox.at("nodes/{}/tasks", node)
                .with("source", "active")
                .with("typefilter", "acmenewcert")
                .get()
                .forEach(task -> new Task(proxmox, task.path("upid")).await(what, TIMEOUT));
    }

    /** No read shows a domain that is not certified, so settings that were refused must not stay. */
    private void configure(String node, NodeDomains wanted, JsonNode read) {
        try {
            config(node).put(wanted.params().guardedBy(read));
        } catch (ProxmoxException e) {
            if (e.is(ProxmoxException.Kind.REJECTED)) {
                restore(node, read);
            }
            throw e;
        }
    }

    private void restore(String node, JsonNode before) {
        try {
            config(node).put(NodeDomains.restoring(before));
        } catch (ProxmoxException e) {
            Operation.warn(node + " keeps the ACME settings of the order that failed: " + e.getMessage());
        }
    }

    private Optional<AcmeCertificate.Issued> installed(String node) {
        return certificates(node)
                .at("info")
                .get()
                .valueStream()
                .filter(info -> info.path("filename").asText().equals("pveproxy-ssl.pem"))
                .map(AcmeCertificate.Issued::of)
                .findFirst();
    }

    private static boolean isFor(AcmeCertificate.Issued certificate, Set<AcmeCertificate.Domain> domains) {
        return domains.stream().allMatch(certificate::covers)
                && certificate.subjectAlternativeNames().size() == domains.size();
    }

    private static NodeDomains settingsOf(AcmeCertificate certificate) {
        return new NodeDomains(certificate.account(), certificate.domains());
    }

    private Endpoint config(String node) {
        return proxmox.at("nodes/{}/config", node);
    }

    private Endpoint certificates(String node) {
        return proxmox.at("nodes/{}/certificates", node);
    }
}
