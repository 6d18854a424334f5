package dev.purlin.simulator.content;

import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.simulator.storage.Volume;

/** Makes an empty disk under a given name, apart from any guest's configuration. */
record Allocations(Storages storages) {
    void register(Routes routes) {
        routes.post(ContentRoutes.STORAGE + "/content")
                .needs(ContentRoutes.PERMISSIONS, "Datastore.AllocateSpace")
                .takes("filename! vmid!:pve-vmid size!:~[0-9]{1,9}[MG]?~ format:raw|qcow2|subvol|vmdk")
                .returns(this::allocate);
    }

    private String allocate(Call call) {
        String storage = call.text("storage");
        String name = call.text("filename");
        String extension = name.matches(".*\\.(raw|qcow2|vmdk)") ? name.replaceFirst(".*\\.", "") : "";
        String format = call.find("format").orElse(extension.isEmpty() ? "raw" : extension);
        ApiError.refuseIf(
                !extension.isEmpty() && !extension.equals(format),
                "format",
                "different storage formats (" + format + " != " + extension + ")");
        storages.activate(call.node(), storage);
        boolean file = storages.isFileBased(storage);
        ApiError.failIf(
                file && (extension.isEmpty() || !name.matches("[^/\\s]+")),
                "unable to parse volume filename '" + name + "'");
        boolean dataset = format.equals("subvol") && storages.type(storage).equals("zfspool");
        ApiError.failIf(!file && !dataset && !format.equals("raw"), "unsupported format '" + format + "'");
        String prefix = (dataset ? "subvol-" : "vm-") + call.vmid() + "-";
        ApiError.failIf(!file && !name.startsWith(prefix), "illegal name '" + name + "' - should be '" + prefix + "*'");
        String size = call.text("size");
        long bytes = Long.parseLong(size.replaceFirst("[MG]", ""))
                << (size.endsWith("G") ? 30 : size.endsWith("M") ? 20 : 10);
        var volume = new Volume(
                call.node(),
                storage,
                file ? call.vmid() + "/" + name : name,
                dataset ? "rootdir" : "images",
                format,
                bytes,
                call.vmid());
        ApiError.failIf(
                storages.find(call.node(), volume.volid()).isPresent(),
                "disk image '" + call.cluster().part(Contents.class).path(volume) + "' already exists");
        return storages.put(volume).volid();
    }
}
