package dev.purlin.proxmox.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.purlin.kit.Operation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.channel.ChannelExec;
import org.apache.sshd.client.channel.ClientChannelEvent;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.channel.exception.SshChannelClosedException;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.SftpClientFactory;

/** One open connection to a node. */
final class Connection implements AutoCloseable {
    record Result(int status, String output, String errors) {}

    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final SshClient client;
    private final ClientSession session;
    private final boolean forwardAgent;
    private final Operation.Hook onStop;

    Connection(SshClient client, ClientSession session, boolean forwardAgent) {
        this.client = client;
        this.session = session;
        this.forwardAgent = forwardAgent;
        this.onStop = Operation.onStop(() -> session.close(true));
    }

    Result execute(String line, Input input) throws IOException {
        var output = new ByteArrayOutputStream();
        var errors = new ByteArrayOutputStream();
        try (ChannelExec channel = session.createExecChannel(line)) {
            channel.setAgentForwarding(forwardAgent);
            channel.setOut(output);
            channel.setErr(errors);
            channel.open().verify(PATIENCE);
            boolean fed = feed(channel, input);
            channel.waitFor(Set.of(ClientChannelEvent.CLOSED), 0L);
            Integer status = channel.getExitStatus();
            if (status == null) {
                throw new IOException(
                        channel.getExitSignal() == null
                                ? "the connection was lost"
                                : "it was ended by the signal " + channel.getExitSignal());
            }
            if (status == 0 && !fed) {
                throw new IOException("it ended before it had read its input");
            }
            return new Result(status, output.toString(UTF_8), errors.toString(UTF_8));
        }
    }

    /** False if the command ended first. Its own words then say more than a broken pipe does. */
    private static boolean feed(ChannelExec channel, Input input) throws IOException {
        OutputStream in = channel.getInvertedIn();
        try {
            input.writeTo(in);
            in.close();
            return true;
        } catch (IOException e) {
            if (e instanceof SshChannelClosedException || !channel.isOpen()) {
                return input.equals(Input.NONE);
            }
            throw e;
        }
    }

    void put(String path, Input content, OptionalInt mode) throws IOException {
        try (SftpClient sftp = SftpClientFactory.instance().createSftpClient(session)) {
            try (OutputStream out = sftp.write(path)) {
                content.writeTo(out);
            }
            if (mode.isPresent()) {
                sftp.setStat(path, new SftpClient.Attributes().perms(mode.getAsInt()));
            }
        }
    }

    @Override
    public void close() {
        onStop.close();
        client.stop();
    }
}
