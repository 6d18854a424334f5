package dev.purlin.proxmox.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.Cluster;
import dev.purlin.simulator.content.Contents;
import dev.purlin.testkit.Props;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FileFunctionsTest {
    @RegisterExtension
    final Cluster cluster = Cluster.start();

    private Value invoke(String name, String arguments) {
        return cluster.plugin().invoke("proxmoxve:index/" + name + ":" + name, arguments);
    }

    private static String local(String properties) {
        return "{nodeName: 'pve1', datastoreId: 'local', " + properties + "}";
    }

    private static List<String> ids(Value list) {
        return list.items().stream().map(item -> item.get("id").text()).toList();
    }

    @BeforeEach
    void placeFiles() {
        cluster.simulator().edit(Contents.class, contents -> {
            contents.put("pve1", "local:iso/a.iso", 5L << 30);
            contents.put("pve1", "local:backup/vzdump-qemu-120-x.vma.zst", 7);
        });
    }

    @Test
    void findsAFile() {
        String query = local("contentType: 'iso', fileName: 'a.iso'");

        assertThat(invoke("getFile", query))
                .isEqualTo(Props.of(query.replace(
                        "}", ", id: 'local:iso/a.iso', fileFormat: 'iso', fileSize: 5368709120, vmid: 0}")));
        assertThatThrownBy(() -> invoke("getFile", query.replace("a.iso", "b.iso")))
                .hasMessageContaining("there is no file local:iso/b.iso");
    }

    @Test
    void listsFiles() {
        assertThat(ids(invoke("getFiles", local("")).get("files"))).hasSize(2);
        assertThat(ids(invoke("getFiles", local("contentType: 'iso'")).get("files")))
                .containsExactly("local:iso/a.iso");
        assertThat(invoke("getFiles", local("fileNameRegex: '^vz'"))
                        .get("files")
                        .items())
                .extracting(file -> file.get("vmid").text())
                .containsExactly("120");
        assertThatThrownBy(() -> invoke("getFiles", local("fileNameRegex: '('")))
                .hasMessageContaining("fileNameRegex is not");
    }

    @Test
    void listsDatastores() {
        Function<String, Value> filtered =
                filters -> invoke("getDatastores", "{nodeName: 'pve1', filters: {" + filters + "}}")
                        .get("datastores");

        assertThat(ids(filtered.apply(""))).containsExactly("local", "local-lvm");
        assertThat(ids(filtered.apply("contentTypes: ['images', 'snippets']"))).containsExactly("local-lvm");
        assertThat(ids(filtered.apply("target: 'pve2'"))).isEmpty();
        assertThat(ids(filtered.apply("id: 'none'"))).isEmpty();
        assertThat(filtered.apply("id: 'local-lvm'")).isEqualTo(Props.of("""
                [{id: 'local-lvm', nodeName: 'pve1', type: 'lvmthin', contentTypes: ['images', 'rootdir'], active: true,
                  enabled: true, shared: false, spaceAvailable: 1099511627776, spaceTotal: 1099511627776, spaceUsed: 0,
                  spaceUsedFraction: 0}]"""));
    }

    @Test
    void listsDatastoresAsVersion5Did() {
        Value result = cluster.plugin().invoke("proxmoxve:Storage/getDatastores:getDatastores", "{nodeName: 'pve1'}");

        assertThat(result.get("datastoreIds")).isEqualTo(Props.of("['local', 'local-lvm']"));
        assertThat(result.get("spaceUseds")).isEqualTo(Props.of("[5368709127, 0]"));
    }
}
