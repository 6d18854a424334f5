package dev.purlin.proxmox.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** The client's side of a SOCKS5 handshake (RFC 1928 and 1929), fed with bytes as they arrive. */
final class Socks5 {
    /** A proxy; an empty user name means that it needs no login. */
    record Proxy(HostAndPort address, String username, String password) {
        @Override
        public String toString() {
            return address.toString();
        }
    }

    private enum Awaiting {
        METHOD,
        LOGIN,
        CONNECTION,
        NOTHING
    }

    private static final byte VERSION = 5;
    private static final byte NO_LOGIN = 0;
    private static final byte PASSWORD = 2;
    private static final List<String> REFUSALS = List.of(
            "a general failure",
            "its rules forbid it",
            "the network is unreachable",
            "the host is unreachable",
            "the connection was refused",
            "it timed out");

    private final Proxy proxy;
    private final HostAndPort target;
    private final ByteArrayOutputStream received = new ByteArrayOutputStream();
    private Awaiting awaiting = Awaiting.METHOD;

    Socks5(Proxy proxy, HostAndPort target) {
        this.proxy = proxy;
        this.target = target;
    }

    byte[] greeting() {
        return proxy.username().isEmpty()
                ? new byte[] {VERSION, 1, NO_LOGIN}
                : new byte[] {VERSION, 2, NO_LOGIN, PASSWORD};
    }

    boolean isOpen() {
        return awaiting == Awaiting.NOTHING;
    }

    /** Takes the next byte from the proxy, and returns what to send to it, which may be nothing. */
    byte[] accept(byte next) throws ProtocolException {
        received.write(next);
        byte[] reply = received.toByteArray();
        if (awaiting != Awaiting.LOGIN && reply[0] != VERSION) {
            throw failure("does not speak SOCKS5; check ssh.socks5Server");
        }
        if (reply.length < 2) {
            return new byte[0];
        }
        if (awaiting == Awaiting.CONNECTION) {
            readConnection(reply);
            return new byte[0];
        }
        received.reset();
        if (awaiting == Awaiting.METHOD
                && reply[1] == PASSWORD
                && !proxy.username().isEmpty()) {
            awaiting = Awaiting.LOGIN;
            return message(new byte[] {1}, counted(proxy.username()), counted(proxy.password()));
        }
        if (reply[1] != 0) {
            throw failure("refused the login; check ssh.socks5Username and ssh.socks5Password");
        }
        awaiting = Awaiting.CONNECTION;
        byte[] port = ByteBuffer.allocate(2).putShort((short) target.port()).array();
        // The host goes as text, so that the proxy resolves names.
        return message(new byte[] {VERSION, 1, 0, 3}, counted(target.host()), port);
    }

    private void readConnection(byte[] reply) throws ProtocolException {
        int code = reply[1];
        if (code != 0) {
            throw failure("cannot reach " + target + ": "
                    + (code > 0 && code <= REFUSALS.size() ? REFUSALS.get(code - 1) : "error " + code));
        }
        if (reply.length < 5) {
            return;
        }
        int address = switch (reply[3]) {
            case 1 -> 4;
            case 3 -> 1 + Byte.toUnsignedInt(reply[4]);
            case 4 -> 16;
            default -> throw failure("sent an unknown kind of address");
        };
        if (reply.length == 4 + address + 2) {
            awaiting = Awaiting.NOTHING;
        }
    }

    private byte[] counted(String text) throws ProtocolException {
        byte[] bytes = text.getBytes(UTF_8);
        if (bytes.length > 255) {
            throw failure("takes no user name, password or host above 255 bytes");
        }
        return message(new byte[] {(byte) bytes.length}, bytes);
    }

    private static byte[] message(byte[]... parts) {
        var message = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(message::writeBytes);
        return message.toByteArray();
    }

    private ProtocolException failure(String what) {
        return new ProtocolException("the proxy " + proxy + " " + what);
    }
}
