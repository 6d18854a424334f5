package dev.purlin.proxmox.file;

import dev.purlin.kit.Listed;
import dev.purlin.kit.Problems;
import dev.purlin.kit.request.RequestFailure;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.needs.Storage;
import dev.purlin.proxmox.ssh.Input;
import dev.purlin.proxmox.ssh.NodeShell;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

final class UploadedFiles extends StoredFiles<UploadedFile> {
    private static final int USUAL_MODE = 0644;

    UploadedFiles(Proxmox proxmox) {
        super(proxmox, UploadedFile.class, "fileSize", "overwrite");
    }

    @Override
    public void review(Optional<UploadedFile> recorded, UploadedFile file, Problems problems) {
        if (recorded.filter(old -> old.nodeName().equals(file.nodeName()) && !needsTransfer(old, file))
                .isPresent()) {
            return;
        }
        if (!file.hasSource()) {
            problems.add("sourceFile", "is missing; set it or sourceRaw", "sourceRaw");
            return;
        }
        String name = file.sourceRaw().isPresent() ? "sourceRaw.fileName" : "sourceFile.fileName";
        String[] read = {name, "sourceFile.path", "contentType"};
        if (file.content().isEmpty()) {
            problems.add("contentType", "does not follow from the file's name; set it", read);
        } else if (!file.name().matches("[^./\\p{Cntrl}][^/\\p{Cntrl}]*")) {
            problems.add(name, "must be a plain name: not empty, without a slash, and not starting with a dot", read);
        } else {
            FileName.misfit(file.content(), file.name()).ifPresent(misfit -> problems.add(name, misfit, read));
        }
        if (file.needsSsh()) {
            NodeShell.lack(proxmox)
                    .ifPresent(lack -> problems.add(
                            "contentType",
                            "is " + file.content() + ", which the API cannot upload; that needs " + lack));
        } else if (file.mode().isPresent()) {
            problems.warn(
                    "fileMode", "has no effect on " + file.content() + " files, whose permissions Proxmox sets", read);
        }
    }

    @Override
    public Set<String> replaces(UploadedFile recorded, UploadedFile declared) {
        boolean renamed = declared.hasSource()
                && !declared.name().equals(recorded.fileName().orElseGet(recorded::name));
        return renamed ? Set.of("sourceFile", "sourceRaw") : Set.of();
    }

    @Override
    Place place(UploadedFile file) {
        return new Place(file.nodeName(), file.datastoreId(), file.content(), file.name());
    }

    @Override
    List<Privilege> transferNeeds(UploadedFile file, Storage storage) {
        return List.of(storage.privilege(file.needsSsh() ? "Datastore.Allocate" : "Datastore.AllocateTemplate"));
    }

    @Override
    UploadedFile transfer(Optional<UploadedFile> recorded, UploadedFile file, Place place) {
        var progress = new Progress(Duration.ofSeconds(file.timeoutUpload()));
        try (Source source = Source.open(proxmox, file, progress)) {
            Input content = out -> progress.copy("uploading " + place.name(), source, out);
            if (file.needsSsh()) {
                // A file that is written again keeps its permissions, so a mode that was removed is undone.
                boolean reset = file.mode().isEmpty()
                        && recorded.filter(old -> old.mode().isPresent()).isPresent();
                overSsh(file, place, content, reset ? OptionalInt.of(USUAL_MODE) : file.mode());
            } else {
                var form = new Multipart(place, source.size(), content);
                // An upload overwrites, so it can be repeated after a lost reply.
                proxmox.requests()
                        .repeat(
                                () -> Datastore.of(proxmox, place).at("upload").upload(form),
                                RequestFailure.Fate.UNCERTAIN)
                        .await("storing " + place.id(), progress.left());
            }
            return source.version().noteIn(file);
        }
    }

    private void overSsh(UploadedFile file, Place place, Input content, OptionalInt mode) {
        var shell = new NodeShell(proxmox, place.node());
        String path = Datastore.of(proxmox, place).path(place);
        if (file.uploadMode().equals("sftp")) {
            shell.uploadBySftp(path, content, mode);
        } else {
            shell.upload(path, content, mode);
        }
    }

    @Override
    boolean needsTransfer(UploadedFile recorded, UploadedFile declared) {
        return declared.hasSource()
                && (recorded.outdated().orElse(false)
                        || !recorded.sourceFile().equals(declared.sourceFile())
                        || !recorded.sourceRaw().equals(declared.sourceRaw())
                        || (declared.needsSsh() && !recorded.mode().equals(declared.mode())));
    }

    @Override
    boolean isOutdated(UploadedFile file, long size) {
        if (file.sourceRaw().isPresent()) {
            return file.sourceRaw().get().bytes().length != size;
        }
        return file.sourceFile().isPresent()
                && (file.outdated().orElse(false)
                        || file.fileSize()
                                .filter(before -> before > 0 && before != size)
                                .isPresent()
                        || Source.hasChanged(proxmox, file, size));
    }

    /** Backups belong to their jobs, and other files are listed by the resources that download them. */
    @Override
    public List<Listed> list() {
        return list(name -> true, "snippets");
    }
}
