package dev.purlin.proxmox.ssh;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.sshd.client.config.hosts.KnownHostEntry;
import org.apache.sshd.client.keyverifier.KnownHostsServerKeyVerifier;
import org.apache.sshd.client.keyverifier.RejectAllServerKeyVerifier;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.util.net.SshdSocketAddress;

/** Checks one node's key against a known_hosts file. The first key of an unknown host is trusted and recorded. */
final class KnownHosts extends KnownHostsServerKeyVerifier {
    // Parallel first connections to a node would each record it.
    private static final Object RECORDING = new Object();

    private final HostAndPort node;
    private final Operation operation = Operation.current();
    private volatile Optional<String> refusal = Optional.empty();

    KnownHosts(Path file, HostAndPort node) {
        super(RejectAllServerKeyVerifier.INSTANCE, file);
        this.node = node;
    }

    /** Why the node's key was not accepted, if it was not. */
    Optional<String> refusal() {
        return refusal;
    }

    /**
     * Orders signature algorithms, best first. A node has keys of several types, and has to show one that is on
     * record.
     */
    Comparator<String> preference() {
        List<KnownHostEntry> known = entries().stream()
                .map(HostEntryPair::getHostEntry)
                .filter(entry -> entry.isHostMatch(node.host(), node.port()))
                .toList();
        boolean certified = known.stream().anyMatch(entry -> "cert-authority".equals(entry.getMarker()));
        Set<String> types = known.stream()
                .filter(entry -> entry.getMarker() == null)
                .map(entry -> entry.getKeyEntry().getKeyType())
                .collect(Collectors.toSet());
        return Comparator.comparingInt(algorithm -> {
            if (algorithm.contains("-cert-")) {
                return certified ? 0 : 3;
            }
            return types.contains(KeyUtils.getCanonicalKeyType(algorithm)) ? 1 : 2;
        });
    }

    @Override
    public boolean verifyServerKey(ClientSession session, SocketAddress remote, PublicKey key) {
        synchronized (RECORDING) {
            boolean accepted = acceptKnownHostEntries(session, remote, key, entries());
            refusal = accepted
                    ? Optional.empty()
                    : Optional.of("the host key of " + node + " (" + KeyUtils.getFingerPrint(key)
                            + ") has changed or is revoked according to " + getPath()
                            + ". Someone may be intercepting the connection. If the node was reinstalled, run"
                            + " `ssh-keygen -R '" + pattern() + "'`");
            return accepted;
        }
    }

    @Override
    protected Collection<SshdSocketAddress> resolveHostNetworkIdentities(ClientSession session, SocketAddress remote) {
        return List.of(new SshdSocketAddress(node.host(), node.port()));
    }

    @Override
    protected boolean acceptUnknownHostKey(ClientSession session, SocketAddress remote, PublicKey key) {
        String trusted = "trusting the new host key " + KeyUtils.getFingerPrint(key) + " of " + node;
        return operation.run(() -> {
            try {
                append(pattern() + " " + PublicKeyEntry.toString(key) + "\n");
                Operation.info(trusted + ", and adding it to " + getPath());
            } catch (IOException e) {
                Operation.warn(trusted + ", but it cannot be added to " + getPath() + ": " + e);
            }
            return true;
        });
    }

    private void append(String line) throws IOException {
        Path folder = Objects.requireNonNull(getPath().getParent());
        if (Files.notExists(folder)) {
            Files.createDirectories(folder);
            if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
            }
        }
        byte[] before = Files.exists(getPath()) ? Files.readAllBytes(getPath()) : new byte[0];
        boolean midLine = before.length > 0 && before[before.length - 1] != '\n';
        Files.writeString(getPath(), midLine ? "\n" + line : line, CREATE, APPEND);
    }

    private String pattern() {
        return node.port() == HostAndPort.SSH ? node.host() : "[" + node.host() + "]:" + node.port();
    }

    /** A file that cannot be read must not pass for an empty one, or any key would be trusted. */
    private List<HostEntryPair> entries() {
        try {
            return Files.notExists(getPath()) ? List.of() : reloadKnownHosts(null, getPath());
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new ProviderException("cannot read the host keys in " + getPath() + ": " + e.getMessage(), e);
        }
    }
}
