package dev.purlin.proxmox.node;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Unlisted;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Codec;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Proxmox;

@Doc("Reads the version of Proxmox VE on the node that `endpoint` names.")
record GetVersion() {
    record Result(
            @Doc("Always `version`.") String id,
            @Doc("The release, such as `9.1`.") String release,

            @Doc("The version of the `pve-manager` package.")
            String version,

            @Doc("The commit that it was built from.") @Param("repoid")
            String repositoryId,
            // The 5.x SDKs have this under the same token. Proxmox stopped reporting it here with version 7.
            @Unlisted @Param("keyboard") String keyboardLayout) {}

    static Result find(Proxmox proxmox) {
        return Records.with(Codec.decode(proxmox.at("version").get(), Result.class), "id", "version");
    }
}
