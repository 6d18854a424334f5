package dev.purlin.proxmox.file;

import com.google.errorprone.annotations.FormatMethod;
import dev.purlin.proxmox.ProxmoxFill;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.simulator.content.Contents;
import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Scenario;
import java.util.List;

/** What the tests of files share. */
abstract class FileSuite extends ProxmoxSuite {
    static final String UPLOAD = "proxmoxve:index/fileLegacy:FileLegacy";

    final String node = cluster.node();
    final String local = "/nodes/" + node + "/storage/local";

    FileSuite() {
        needsLocalFor("iso");
    }

    final void needsLocalFor(String content) {
        cluster.needs(
                "a storage local for " + content,
                () -> api.get(local + "/status").path("content").asText().contains(content));
    }

    /** Inputs for a file on {@code local} of the first node. */
    @FormatMethod
    final String local(String properties, Object... arguments) {
        return "{nodeName: '" + node + "', datastoreId: 'local', " + properties.formatted(arguments) + "}";
    }

    final List<String> volumes(String storage) {
        return api.get(storage + "/content").findValuesAsText("volid");
    }

    final long size(String id) {
        return api.get(local + "/content")
                .valueStream()
                .filter(row -> row.path("volid").asText().equals(id))
                .findFirst()
                .orElseThrow()
                .path("size")
                .asLong();
    }

    /** Replaces the file behind Pulumi's back. */
    final void overwrite(String id) {
        if (cluster.isHost()) {
            cluster.plugin()
                    .create(
                            UPLOAD,
                            local("sourceRaw: {fileName: '%s', data: '', resize: 999}", id.replaceFirst(".*/", "")));
        } else {
            cluster.simulator().edit(Contents.class, contents -> contents.put(node, id, 999));
        }
    }

    /** Completes a scenario with what is the same for every file. */
    final Scenario stored(Scenario scenario) {
        return scenario.drifting(file -> overwrite(file.id()))
                .deletedBy(file -> api.delete(local + "/content/" + file.id()))
                .importedBy(file -> node + "/" + file.id())
                .without(Scenario.Part.EDIT_THAT_STAYS, "a file is one value");
    }

    final Fill fill(String token) {
        return fill(ProxmoxFill.of(cluster, token));
    }

    final Fill fill(Fill plain) {
        String other = cluster.isHost() ? node : cluster.node(2);
        return plain.with("{nodeName: '%s', datastoreId: 'local'}".formatted(other))
                .unsent("they are in the URL", "nodeName", "datastoreId")
                .except("only a refresh sets it", "outdated")
                .importedBy(file -> other + "/" + file.id());
    }
}
