package dev.purlin.proxmox.node;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.value.Json;
import dev.purlin.proxmox.Cluster;
import dev.purlin.proxmox.ProxmoxFill;
import dev.purlin.simulator.http.Certificates;
import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Props;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FillTest {
    @RegisterExtension
    final Cluster cluster = Cluster.start();

    @Test
    void dns() {
        onNode("index/dnsLegacy:DnsLegacy")
                .with("{servers: '127.0.0.{n}'}")
                .named("{domain: 'search'}")
                .onWire(resource -> {
                    ObjectNode sent = cluster.lastWrite().parameters().deepCopy();
                    sent.putArray("servers").add(sent.path("dns1")).add(sent.path("dns2"));
                    return sent;
                })
                .verify();
    }

    @Test
    void time() {
        onNode("index/timeLegacy:TimeLegacy")
                .with("{timeZone: 'Asia/Kolkata'}")
                .named("{timeZone: 'timezone'}")
                .verify();
    }

    @Test
    void config() {
        onNode("node/config:Config").verify();
    }

    @Test
    void hosts() {
        cluster.notOnHost("would take the node's own name out of its hosts file");
        onNode("index/hosts:Hosts")
                .onWire(resource -> {
                    ObjectNode sent = Json.object();
                    cluster.lastWrite()
                            .parameters()
                            .path("data")
                            .asText()
                            .lines()
                            .filter(line -> !line.isBlank() && !line.startsWith("#"))
                            .map(line -> line.split(" ", 2))
                            .forEach(words -> sent.withArrayProperty("entry")
                                    .addObject()
                                    .put("address", words[0])
                                    .put("hostnames", words[1]));
                    return sent;
                })
                .verify();
    }

    @Test
    void certificate() {
        String leaf = Certificates.issue(List.of("pve2.example.com"), Duration.ofDays(30));
        String chain = Certificates.issue(List.of("ca.example.com"), Duration.ofDays(30));
        String both = leaf.strip() + "\n" + chain.strip() + "\n";
        onNode("index/certificateLegacy:CertificateLegacy")
                .with("{certificate: %s, certificateChain: %s, privateKey: %s}"
                        .formatted(Props.quote(leaf), Props.quote(chain), Props.quote(Certificates.keyPem())))
                .named(
                        "{certificate: 'certificates', certificateChain: 'certificates', privateKey: 'key', overwrite: 'force'}")
                .sentAs("certificate", text -> both)
                .sentAs("certificateChain", text -> both)
                .verify();
    }

    private Fill onNode(String type) {
        return ProxmoxFill.of(cluster, "proxmoxve:" + type)
                .with("{nodeName: '%s'}".formatted(cluster.node()))
                .unsent("it is in the path", "nodeName")
                .importedBy(resource -> cluster.node());
    }
}
