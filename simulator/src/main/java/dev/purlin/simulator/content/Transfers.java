package dev.purlin.simulator.content;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Digest;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Route;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Tasks;
import dev.purlin.simulator.core.Upload;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.simulator.storage.Volume;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The ways by which the API brings a file onto a storage: an upload, a URL or a registry. */
public final class Transfers {
    private static final String FILE =
            "content!:iso|vztmpl|import filename!:string(..255) checksum:string>checksum-algorithm"
                    + " checksum-algorithm:md5|sha1|sha224|sha256|sha384|sha512>checksum";
    private static final String URL = "url!:~https?://.*~ verify-certificates:bool";
    private static final String IMAGE = "([a-zA-Z\\d.-]+(:\\d+)?/)?[a-z\\d][a-z\\d._/-]*:\\w[\\w.-]{0,127}";
    private static final Map<String, String> MAGIC = Map.of("qcow2", "QFI\u00fb", "vmdk", "KDMV");
    private static final int COMPRESSION_RATIO = 3;

    private final Cluster cluster;
    private final Storages storages;
    private final Web web;
    private final Map<Volume, Upload> uploads = new HashMap<>();
    private final Map<Volume, String> origins = new HashMap<>();

    Transfers(Cluster cluster) {
        this.cluster = cluster;
        storages = cluster.part(Storages.class);
        web = cluster.part(Web.class);
    }

    /** What is known of the content of an uploaded file. */
    public Optional<Upload> uploaded(String node, String volid) {
        return storages.find(node, volid).map(uploads::get);
    }

    void register(Routes routes) {
        routes.get("/nodes/{node}/query-url-metadata")
                .allows(Transfers::mayReachOut)
                .takes(URL)
                .returns(this::metadata);
        writing(routes, "upload").takes(FILE).returns(this::upload);
        writing(routes, "download-url")
                .allows(Transfers::mayReachOut)
                .takes(FILE + " compression:gz|lzo|zst|bz2 " + URL)
                .returns(this::download);
        if (cluster.majorVersion() >= 9) {
            writing(routes, "oci-registry-pull")
                    .needs("/nodes/{node}", "Sys.AccessNetwork")
                    .takes("reference!:~" + IMAGE + "~ filename:string(1..255)")
                    .returns(this::pull);
        }
    }

    private static Route writing(Routes routes, String name) {
        return routes.post(ContentRoutes.STORAGE + "/" + name)
                .needs(ContentRoutes.PERMISSIONS, "Datastore.AllocateTemplate");
    }

    private static void mayReachOut(Call call) {
        if (!(call.can("/", "Sys.Audit") && call.can("/", "Sys.Modify"))
                && !call.can("/nodes/{node}", "Sys.AccessNetwork")) {
            throw ApiError.forbidden("");
        }
    }

    private ObjectNode metadata(Call call) {
        String url = call.text("url");
        web.failure(url, call.flag("verify-certificates", true)).ifPresent(line -> {
            throw ApiError.failure("invalid server response: '" + line + "'");
        });
        String name = url.replaceFirst("\\?.*", "").replaceFirst(".*/", "");
        return Json.object(
                "filename",
                name.isEmpty() ? null : name,
                "size",
                web.size(url),
                "mimetype",
                "application/octet-stream");
    }

    /** The task runs on the node that took the request, and replaces a file of that name. */
    private String upload(Call call) {
        Upload upload = call.upload();
        String storage = call.text("storage");
        String content = call.text("content");
        storages.on(call.node(), storage);
        ApiError.failIf(
                !storages.isFileBased(storage), "can't upload to storage type '" + storages.type(storage) + "'");
        Volume volume = named(call, content, call.text("filename"), upload.size());
        ApiError.failIf(
                !storages.holds(storage, content),
                "storage '" + storage + "' does not support '" + content + "' content");
        return cluster.part(Tasks.class)
                .start(Cluster.NODES.get(0), "imgcopy", "", call.caller().id(), task -> {
                    verify(call, Optional.of(upload.checksum()), "");
                    checkImage(volume, upload);
                    Volume stored = storages.put(volume);
                    origins.remove(stored);
                    uploads.put(stored, upload);
                    task.log("finished file import successfully");
                });
    }

    /** Of a disk image, only the first bytes are looked at. */
    private static void checkImage(Volume volume, Upload upload) {
        String magic = MAGIC.getOrDefault(volume.format(), "");
        ApiError.failIf(
                !upload.head().startsWith(magic),
                "qemu-img: Could not open '/var/tmp/pveupload-"
                        + Digest.of(upload).substring(0, 32) + "': "
                        + (volume.format().equals("vmdk")
                                ? "invalid VMDK image descriptor"
                                : "Image is not in qcow2 format"));
    }

    private String download(Call call) {
        String url = call.text("url");
        long size = web.size(url) * (call.has("compression") ? COMPRESSION_RATIO : 1);
        Volume volume = target(call, call.text("content"), call.text("filename"), size);
        String path = cluster.part(Contents.class).path(volume);
        return call.task("download", normalised(call.text("filename")), task -> {
            ApiError.failIf(
                    call.has("compression") && !volume.content().equals("iso"),
                    "decompression not supported for " + volume.content());
            task.log("downloading " + url + " to " + path);
            Optional<Volume> existing = storages.find(call.node(), volume.volid());
            if (existing.isPresent()) {
                ApiError.failIf(!call.has("checksum"), "refusing to override existing file '" + path + "'");
                String origin = origins.get(existing.get());
                verify(
                        call,
                        origin == null ? Optional.of("0") : web.checksum(origin, call.text("checksum-algorithm")),
                        ", aborting");
                task.log("OK, got correct file already, no need to download");
                return;
            }
            web.failure(url, call.flag("verify-certificates", true)).ifPresent(line -> {
                task.log("ERROR " + line);
                throw ApiError.failure("download failed: exit code 8");
            });
            verify(call, call.find("checksum-algorithm").flatMap(algorithm -> web.checksum(url, algorithm)), "");
            origins.put(storages.put(volume), url);
        });
    }

    private String pull(Call call) {
        String reference = call.text("reference");
        String name = normalised(call.find("filename").orElse(reference)) + ".tar";
        Volume volume = target(call, "vztmpl", name, web.size(reference));
        ApiError.failIf(
                storages.find(call.node(), volume.volid()).isPresent(),
                "refusing to override existing file '" + name + "'");
        return call.task("ociregistrypull", name, task -> {
            ApiError.failIf(
                    web.failure(reference, true).isPresent(),
                    "command 'skopeo copy docker://" + reference + "' failed: exit code 1");
            storages.put(volume);
        });
    }

    private static void verify(Call call, Optional<String> actual, String ending) {
        String expected = call.text("checksum");
        actual.ifPresent(got -> ApiError.failIf(
                call.has("checksum") && !got.equalsIgnoreCase(expected),
                "checksum mismatch: got '" + got + "' != expect '" + expected + "'" + ending));
    }

    private Volume target(Call call, String content, String filename, long size) {
        String storage = call.text("storage");
        storages.on(call.node(), storage);
        ApiError.failIf(
                !storages.isFileBased(storage),
                "can't upload to storage type '" + storages.type(storage) + "', not a file based storage!");
        ApiError.failIf(
                !storages.holds(storage, content),
                "storage '" + storage + "' is not configured for content-type '" + content + "'");
        return named(call, content, filename, size);
    }

    private static Volume named(Call call, String content, String filename, long size) {
        Kind kind = Kind.of(content).orElseThrow();
        String name = normalised(filename);
        if (!kind.accepts(name) || name.endsWith(".ovf")) {
            throw ApiError.parameter(
                    "filename", kind == Kind.IMPORT ? "invalid filename or wrong extension" : "wrong file extension");
        }
        return kind.volume(call.node(), call.text("storage"), name, size);
    }

    private static String normalised(String filename) {
        return filename.replaceFirst(".*[/\\\\]", "").replaceAll("[^\\w.-]", "_");
    }
}
