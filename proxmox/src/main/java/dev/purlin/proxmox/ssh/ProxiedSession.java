package dev.purlin.proxmox.ssh;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.session.ClientSessionImpl;
import org.apache.sshd.client.session.SessionFactory;
import org.apache.sshd.common.io.IoSession;
import org.apache.sshd.common.util.Readable;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;
import org.apache.sshd.core.CoreModuleProperties;

/** A session that first asks a SOCKS5 proxy for the node, since the library has no such client. */
final class ProxiedSession extends ClientSessionImpl {
    private final Socks5 handshake;
    private final HostAndPort target;

    private ProxiedSession(SshClient client, IoSession io, Socks5.Proxy proxy, HostAndPort target) throws Exception {
        super(client, io);
        this.handshake = new Socks5(proxy, target);
        this.target = target;
        send(handshake.greeting());
    }

    static void install(SshClient client, Socks5.Proxy proxy, HostAndPort target) {
        // SSH stays silent until the node has spoken, which it can only once the tunnel is open.
        CoreModuleProperties.SEND_IMMEDIATE_IDENTIFICATION.set(client, false);
        CoreModuleProperties.SEND_IMMEDIATE_KEXINIT.set(client, false);
        client.setSessionFactory(new SessionFactory(client) {
            @Override
            protected ClientSessionImpl doCreateSession(IoSession io) throws Exception {
                return new ProxiedSession(client, io, proxy, target);
            }
        });
    }

    @Override
    public void messageReceived(Readable data) throws Exception {
        var next = new byte[1];
        while (!handshake.isOpen() && data.available() > 0) {
            data.getRawBytes(next, 0, 1);
            send(handshake.accept(next[0]));
        }
        if (data.available() > 0) {
            super.messageReceived(data);
        }
    }

    /** Host keys and certificates are those of the node, not of the proxy. */
    @Override
    public SocketAddress getConnectAddress() {
        return InetSocketAddress.createUnresolved(target.host(), target.port());
    }

    private void send(byte[] bytes) throws IOException {
        if (bytes.length > 0) {
            getIoSession().writeBuffer(new ByteArrayBuffer(bytes));
        }
    }
}
