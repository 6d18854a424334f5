package dev.purlin.proxmox.ssh;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.sshd.agent.SshAgent;
import org.apache.sshd.agent.SshAgentFactory;
import org.apache.sshd.agent.SshAgentServer;
import org.apache.sshd.agent.common.AbstractAgentProxy;
import org.apache.sshd.agent.local.ChannelAgentForwardingFactory;
import org.apache.sshd.common.FactoryManager;
import org.apache.sshd.common.channel.ChannelFactory;
import org.apache.sshd.common.session.ConnectionService;
import org.apache.sshd.common.session.Session;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;
import org.jspecify.annotations.Nullable;

/**
 * An SSH agent behind a unix socket. The library's own client for that needs native code.
 *
 * @param logsIn whether its keys are offered to the node
 * @param forwarded whether commands on the node may use it
 */
record Agent(Path socket, boolean logsIn, boolean forwarded) implements SshAgentFactory {
    @Override
    public List<ChannelFactory> getChannelForwardingFactories(FactoryManager manager) {
        return forwarded ? List.of(ChannelAgentForwardingFactory.OPENSSH) : List.of();
    }

    @Override
    public @Nullable SshAgent createClient(Session session, FactoryManager manager) throws IOException {
        return logsIn || session.isAuthenticated() ? open() : null;
    }

    @Override
    public SshAgentServer createServer(ConnectionService service) throws IOException {
        throw new IOException("only a server serves a forwarded agent");
    }

    /** Why the agent cannot log anyone in, if it cannot. */
    Optional<String> fault() {
        try (SshAgent agent = open()) {
            return agent.getIdentities().iterator().hasNext()
                    ? Optional.empty()
                    : Optional.of("the agent holds no key; add one with ssh-add");
        } catch (IOException e) {
            return Optional.of("the agent at " + socket + " does not answer: " + e.getMessage());
        }
    }

    private SshAgent open() throws IOException {
        return new Client(SocketChannel.open(UnixDomainSocketAddress.of(socket)));
    }

    private static final class Client extends AbstractAgentProxy {
        private static final int LARGEST_REPLY = 256 << 10;

        private final SocketChannel channel;

        Client(SocketChannel channel) {
            super(null);
            this.channel = channel;
        }

        @Override
        protected synchronized Buffer request(Buffer request) throws IOException {
            Channels.newOutputStream(channel).write(request.getCompactData());
            var in = new DataInputStream(Channels.newInputStream(channel));
            int length = in.readInt();
            if (length < 1 || length > LARGEST_REPLY) {
                throw new IOException("its reply is not that of an SSH agent");
            }
            var reply = new byte[length];
            in.readFully(reply);
            return new ByteArrayBuffer(reply);
        }

        @Override
        public boolean isOpen() {
            return channel.isOpen();
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
