package dev.purlin.simulator.acme;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Route;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.SectionRoutes;
import dev.purlin.simulator.core.Sections;
import dev.purlin.simulator.node.NodeConfigs;
import java.util.Base64;
import java.util.function.UnaryOperator;

/** The challenge plugins in {@code priv/acme/plugins.cfg}. Any word passes as the name of a DNS API. */
final class AcmePlugins {
    private static final String ID = "id!:pve-configid";
    private static final String STANDALONE = "standalone";

    private final Sections file = new Sections("ACME plugin '%s' not defined").encoding("data");
    private final SectionRoutes sections = new SectionRoutes(file, ID)
            .keys(Schema.of("disable:bool nodes:pve-node-list"))
            .type("dns", Schema.of("api!:~\\w+~ data validation-delay:int(0..172800)"))
            .type(STANDALONE, Schema.of(""))
            .duplicate("ACME plugin ID '%s' already exists")
            .locked("file-priv_acme_plugins_cfg", "")
            .missingAtUpdate("ACME plugin ID '%s' does not exist")
            .onCreate(AcmePlugins::decodeData)
            .onUpdate(AcmePlugins::decodeData)
            .onRead((call, id, plugin) -> plugin.put("plugin", id).remove("id"));

    AcmePlugins(Cluster cluster) {
        file.put(STANDALONE, Json.object("type", STANDALONE));
        cluster.part(NodeConfigs.class).acceptPlugins(file::has);
    }

    boolean has(String id) {
        return file.has(id);
    }

    void register(Routes routes) {
        String all = "/cluster/acme/plugins";
        String one = all + "/{id}";
        // Reads show the credentials, so they take the privilege to write.
        UnaryOperator<Route> guarded = route -> route.needs("/", "Sys.Modify");
        guarded.apply(routes.get(all)).takes("type:dns|standalone").returns(sections::list);
        guarded.apply(routes.post(all)).takes(sections.createSchema()).does(sections::create);
        guarded.apply(routes.get(one)).takes(ID).returns(sections::read);
        guarded.apply(routes.put(one)).takes(sections.updateSchema()).does(sections::update);
        guarded.apply(routes.delete(one))
                .takes(ID)
                .does(call -> file.all().keySet().removeIf(id -> id.equals(call.text("id")) && !id.equals(STANDALONE)));
    }

    /** The data is sent in Base64 and read in the clear. Perl's decoder skips whatever is not of its alphabet. */
    private static void decodeData(Call call, String id, ObjectNode plugin) {
        call.find("data").ifPresent(sent -> {
            String digits = sent.replace('-', '+').replace('_', '/').replaceAll("(?s)=.*|[^A-Za-z0-9+/]", "");
            String whole = digits.length() % 4 == 1 ? digits.substring(0, digits.length() - 1) : digits;
            plugin.put("data", new String(Base64.getDecoder().decode(whole), UTF_8));
        });
    }
}
