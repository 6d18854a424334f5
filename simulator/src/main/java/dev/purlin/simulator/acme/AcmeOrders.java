package dev.purlin.simulator.acme;

import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.PropertyString;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.http.Certificates;
import dev.purlin.simulator.node.NodeCertificates;
import dev.purlin.simulator.node.NodeConfigs;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Orders a certificate for the domains in a node's configuration. */
final class AcmeOrders {
    private static final Duration VALIDITY = Duration.ofDays(90);

    private final Cluster cluster;

    AcmeOrders(Cluster cluster) {
        this.cluster = cluster;
    }

    void register(Routes routes) {
        routes.post("/nodes/{node}/certificates/acme/certificate")
                .needs("/nodes/{node}", "Sys.Modify")
                .takes("force:bool")
                .returns(this::order);
    }

    private String order(Call call) {
        NodeCertificates certificates = cluster.part(NodeCertificates.class);
        if (!call.flag("force") && certificates.custom(call.node()).isPresent()) {
            throw ApiError.parameter("force", "Custom certificate exists but 'force' is not set.");
        }
        NodeConfigs configs = cluster.part(NodeConfigs.class);
        Map<String, String> domains = configs.domains(call.node());
        if (domains.isEmpty()) {
            throw ApiError.failure("ACME domain list in node configuration is missing!");
        }
        String account = PropertyString.parse(
                        NodeConfigs.ACME, configs.of(call.node()).path("acme").asText())
                .path("account")
                .asText("default");
        return call.task("acmenewcert", "", task -> {
            cluster.part(Registrations.class).requireInTask(account);
            task.log("Placing ACME order");
            domains.forEach((domain, plugin) -> ApiError.failIf(
                    !cluster.part(AcmePlugins.class).has(plugin),
                    "plugin '" + plugin + "' for domain '" + domain + "' not found!"));
            certificates.install(
                    call.node(), Certificates.issue(List.copyOf(domains.keySet()), VALIDITY), call.flag("force"));
        });
    }
}
