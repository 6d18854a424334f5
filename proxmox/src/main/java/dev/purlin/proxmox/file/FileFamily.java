package dev.purlin.proxmox.file;

import dev.purlin.kit.provider.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** Files on datastores, and the functions that look at them. */
public final class FileFamily {
    private FileFamily() {}

    public static void register(Registry<Proxmox> registry) {
        registry.resource("proxmoxve:index/fileLegacy:FileLegacy", UploadedFile.class, UploadedFiles::new);
        registry.resource("proxmoxve:download/file:File", DownloadedFile.class, DownloadedFiles::new);
        registry.resource("proxmoxve:oci/image:Image", OciImage.class, OciImages::new);
        registry.function("proxmoxve:index/getFile:getFile", GetFile.class, Entry.class, GetFile::find);
        registry.function("proxmoxve:index/getFiles:getFiles", GetFiles.class, GetFiles.Result.class, GetFiles::find);
        registry.function(
                "proxmoxve:index/getDatastores:getDatastores",
                GetDatastores.class,
                GetDatastores.Result.class,
                GetDatastores::find);
    }
}
