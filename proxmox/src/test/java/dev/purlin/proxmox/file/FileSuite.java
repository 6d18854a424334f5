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
    static final String LOCAL = "/nodes/pve1/storage/local";

    /** Inputs for a file on {@code local} of the first node. */
    @FormatMethod
    static String local(String properties, Object... arguments) {
        return "{nodeName: 'pve1', datastoreId: 'local', " + properties.formatted(arguments) + "}";
    }

    final List<String> volumes(String storage) {
        return api.get(storage + "/content").findValuesAsText("volid");
    }

    final long size(String id) {
        return api.get(LOCAL + "/content/" + id).path("size").asLong();
    }

    /** Replaces the file behind Pulumi's back. */
    final void overwrite(String id) {
        cluster.simulator().edit(Contents.class, contents -> contents.put("pve1", id, 999));
    }

    /** Completes a scenario with what is the same for every file. */
    final Scenario stored(Scenario scenario) {
        return scenario.drifting(file -> overwrite(file.id()))
                .deletedBy(file -> api.delete(LOCAL + "/content/" + file.id()))
                .importedBy(file -> "pve1/" + file.id());
    }

    final Fill fill(String token) {
        return fill(ProxmoxFill.of(cluster, token));
    }

    static Fill fill(Fill plain) {
        return plain.with("{nodeName: 'pve2', datastoreId: 'local'}")
                .unsent("they are in the URL", "nodeName", "datastoreId")
                .except("only a refresh sets it", "outdated")
                .importedBy(file -> "pve2/" + file.id());
    }
}
