package dev.purlin.proxmox.acme;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.From;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.proxmox.client.Param;
import java.util.Map;
import java.util.Optional;

@Doc("A way to meet ACME challenges through a DNS provider's API.")
@ImportId("<plugin>")
record DnsPlugin(
        @Doc("The plugin's name.") @Key @Replaces @Param(value = "id", reply = "plugin")
        String plugin,

        @Doc("The DNS provider, by its name in acme.sh, such as `cf`.")
        String api,

        @Doc("The provider's settings and credentials.") @Secret @Param(via = PluginData.class)
        Map<String, String> data,

        @Doc("Like `data`, but never read back.") @Secret @Kept
        Map<String, String> dataWo,

        @Doc("A change to this number sends `dataWo` again.") @Kept
        Optional<Integer> dataWoVersion,

        @Doc("Whether the plugin is switched off.") Optional<Boolean> disable,

        @Doc("How long to wait for DNS records to spread, in seconds.")
        @Default("30")
        @Present
        @Range(min = 0, max = 172_800)
        @Param(absent = "30")
        int validationDelay,

        @Doc("The digest of all plugins' settings. Leave it unset: each update is guarded by a fresh one.")
        @Computed(imported = false)
        @From("api")
        @Param(Param.BY_HAND)
        Optional<String> digest)
        implements Checked {

    @Override
    public void check(Problems problems) {
        problems.atMostOne("data", "dataWo");
        if (digest.isPresent()) {
            problems.warn("digest", "is not sent, since each update is guarded by a fresh one; remove it");
        }
        PluginData.check("data", data, problems);
        PluginData.check("dataWo", dataWo, problems);
    }
}
