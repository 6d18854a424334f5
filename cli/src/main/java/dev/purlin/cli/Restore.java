package dev.purlin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Words;
import dev.purlin.kit.host.Session;
import dev.purlin.kit.host.Siblings;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.time.Clock;
import dev.purlin.kit.value.Json;
import dev.purlin.proxmox.ProxmoxProvider;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.guest.Backup;
import dev.purlin.proxmox.guest.Guest;
import dev.purlin.proxmox.guest.GuestIds;
import dev.purlin.proxmox.guest.Restoration;
import dev.purlin.proxmox.guest.SafetyNote;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Scanner;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = "List the safety backups, or bring a guest back from one. It never overwrites a guest.",
        footer = {"  purlin restore", "  purlin restore 100", "  purlin restore 100 --id 200 --storage tank --yes"})
final class Restore extends Subcommand {
    private static final Duration START = Duration.ofMinutes(30);

    @Parameters(paramLabel = "VMID", arity = "0..1", description = "The ID that the guest had.")
    Optional<Integer> vmId = Optional.empty();

    @Option(
            names = "--backup",
            paramLabel = "FILE",
            description = "The ID of any backup of that guest; by default its newest safety backup.")
    Optional<String> fileId = Optional.empty();

    @Option(names = "--id", paramLabel = "VMID", description = "The ID to give it; by default the one that it had.")
    Optional<Integer> newId = Optional.empty();

    @Option(names = "--node", paramLabel = "NODE", description = "The node to put it on, which must have the backup.")
    Optional<String> node = Optional.empty();

    @Option(
            names = "--storage",
            paramLabel = "STORAGE",
            description = "The storage for its volumes; by default that of each original.")
    String storage = "";

    @Option(names = "--no-start", description = "Leave it stopped even if it was running.")
    boolean stopped;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask first.")
    boolean confirmed;

    @Option(names = "--json", description = "Print the list as JSON.")
    boolean json;

    @Mixin
    StackSettings settings = new StackSettings();

    @Override
    public Integer call() throws IOException {
        if (vmId.isEmpty() && (fileId.isPresent() || newId.isPresent() || node.isPresent() || !storage.isEmpty())) {
            throw new ParameterException(spec.commandLine(), "Name the guest to restore, as in `purlin restore 100`");
        }
        if (Stream.of(vmId, newId).flatMap(Optional::stream).anyMatch(id -> id < 100 || id > 999_999_999)) {
            throw new ParameterException(spec.commandLine(), "A guest's ID is from 100 to 999999999");
        }
        var redactor = new Redactor();
        try (Session<Proxmox> session = Session.open(
                new ProxmoxProvider(),
                settings.of(Target.PROXMOX, purlin),
                purlin.environment,
                redactor,
                Siblings.NONE)) {
            Proxmox proxmox = session.client();
            List<Backup> backups = Backup.all(proxmox, vmId);
            if (vmId.isEmpty()) {
                list(backups.stream()
                        .filter(backup -> SafetyNote.of(backup).isPresent())
                        .toList());
                return 0;
            }
            return showing(redactor).run(() -> restore(proxmox, chosen(backups)));
        } catch (ProviderException e) {
            throw new ProviderException(redactor.clean(String.valueOf(e.getMessage())), e);
        }
    }

    private Operation showing(Redactor redactor) {
        var last = new AtomicReference<>("");
        return new Operation(
                (level, text) -> {
                    String line = (level == Operation.Level.WARNING ? "warning: " : "")
                            + printable(redactor.clean(text)).replaceFirst(" \\(\\w+s\\)$", "");
                    if (!last.getAndSet(line).equals(line)) {
                        err().println(line);
                    }
                },
                Clock.REAL);
    }

    private void list(List<Backup> backups) {
        if (json) {
            ArrayNode rows = Json.array();
            backups.forEach(backup -> SafetyNote.of(backup)
                    .ifPresent(note -> rows.add(((ObjectNode) Json.of(Records.toValue(backup)))
                            .put("urn", note.urn())
                            .put("reason", note.reason()))));
            out().println(rows.toPrettyString());
        } else if (backups.isEmpty()) {
            out().println(
                            "There is no safety backup that you may see. The setting safetyBackup (or PURLIN_SAFETY_BACKUP) turns them on.");
        } else {
            String row = "%-9s %-20s %-10s %-32s %s%n";
            out().printf(row, "VMID", "TAKEN", "BEFORE", "RESOURCE", "BACKUP");
            backups.forEach(backup -> SafetyNote.of(backup)
                    .ifPresent(note -> out().printf(
                                    row,
                                    backup.vmId(),
                                    backup.time(),
                                    printable(note.reason()),
                                    printable(note.stack() + " " + note.name()),
                                    printable(backup.fileId()))));
        }
    }

    private Backup chosen(List<Backup> backups) {
        return backups.stream()
                .filter(backup -> fileId.map(backup.fileId()::equals)
                        .orElseGet(() -> SafetyNote.of(backup).isPresent()))
                .findFirst()
                .orElseThrow(() -> new ProviderException("guest " + vmId.orElseThrow() + " has no "
                        + fileId.map(id -> "backup " + id).orElse("safety backup") + " that you may see"
                        + (backups.isEmpty()
                                ? "; `purlin restore` lists those that there are"
                                : "; --backup can name "
                                        + printable(Words.some(backups.stream()
                                                .map(Backup::fileId)
                                                .toList())))));
    }

    private int restore(Proxmox proxmox, Backup backup) {
        int id = newId.orElse(backup.vmId());
        var ids = new GuestIds(proxmox);
        if (!ids.isFree(id)) {
            throw new ProviderException("a guest has the ID " + id
                    + ", and is never overwritten; destroy it first, or choose another with --id");
        }
        Optional<SafetyNote> note = SafetyNote.of(backup);
        // A shared storage is listed by the first node, which need not be the guest's.
        String place = node.or(() -> note.map(SafetyNote::node).filter(proxmox.onlineNodes()::contains))
                .orElse(backup.nodeName());
        Restoration restoration = Restoration.of(proxmox, place, backup.fileId())
                .orElseThrow(() -> new ProviderException(place + " does not have " + backup.fileId()
                        + "; leave --node out, and migrate the guest afterwards"));
        String what = restoration.saved().guest().kind().noun + " " + id + " on " + place + " from "
                + printable(backup.fileId()) + ", taken " + backup.time();
        if (!confirmed && !asks("Restore " + what + "?")) {
            err().println("Nothing was restored. Pass --yes to restore without being asked.");
            return 1;
        }
        boolean twin = id != backup.vmId() && !ids.isFree(backup.vmId());
        Optional<String> pool = note.map(SafetyNote::pool)
                .filter(name -> !name.isEmpty()
                        && proxmox.at("pools").get().findValuesAsText("poolid").contains(name));
        Guest guest = restoration.to(id, storage, pool, twin);
        out().println("Restored " + what + ".");
        if (!restoration.missing().isEmpty()) {
            out().println("The backup did not hold the data of " + printable(String.join(", ", restoration.missing()))
                    + ".");
        }
        if (twin) {
            out().println("Guest " + backup.vmId()
                    + " exists too, so this one has new MAC addresses and is left stopped.");
        }
        note.filter(known -> !known.type().equals("proxmoxve:index/volume:Volume"))
                .ifPresent(known -> advise(proxmox, known, guest, backup));
        if (!stopped && !twin && note.filter(SafetyNote::running).isPresent()) {
            guest.start(START);
        }
        return 0;
    }

    private boolean asks(String question) {
        err().print(question + " [y/N] ");
        err().flush();
        var answers = new Scanner(System.in, UTF_8);
        return answers.hasNextLine() && answers.nextLine().strip().matches("(?i)y(es)?");
    }

    private void advise(Proxmox proxmox, SafetyNote note, Guest guest, Backup backup) {
        String id = guest.node() + "/" + guest.id()
                + (SafetyNote.inputsOf(proxmox, guest.node(), backup.fileId()).isPresent()
                        ? "@" + backup.fileId()
                        : "");
        String stack = " --stack " + quoted(note.stack().replaceFirst(".*/", ""));
        out().println("\nTo bring it back into the stack " + printable(note.stack())
                + ", put the program back as it was" + (guest.id() == backup.vmId() ? "" : ", but for the new ID")
                + ", and run:\n");
        if (!note.reason().equals("deleting")) {
            out().println("  pulumi state delete " + quoted(note.urn()) + stack
                    + "    # if it still has a guest of that name, which stays on the server");
        }
        out().println("  pulumi import " + quoted(note.type()) + " " + quoted(note.name()) + " " + quoted(id)
                + " --protect=false --generate-code=false" + stack);
        out().println("\nAdd " + (note.hasParent() ? "--parent with its parent's URN, and " : "")
                + "--provider if the program gives it one.");
    }
}
