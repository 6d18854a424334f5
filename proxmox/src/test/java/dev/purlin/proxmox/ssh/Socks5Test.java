package dev.purlin.proxmox.ssh;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.net.ProtocolException;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.ByteRange;
import net.jqwik.api.constraints.Size;

class Socks5Test {
    private static Socks5 handshake() {
        return new Socks5(new Socks5.Proxy(new HostAndPort("proxy", 1080), "", ""), new HostAndPort("pve1", 22));
    }

    @Property(tries = 300, seed = "5")
    void anyReplyIsAwaitedOrRefusedByName(@ForAll @Size(max = 6) List<@ByteRange(min = -1, max = 9) Byte> rest) {
        Socks5 handshake = handshake();
        try {
            for (byte next : Stream.concat(
                            Stream.<Byte>of((byte) 5, (byte) 0, (byte) 5),
                            rest.stream().limit(5))
                    .toList()) {
                handshake.accept(next);
            }
            assertThat(handshake.isOpen()).isFalse();
        } catch (ProtocolException e) {
            assertThat(e).hasMessageStartingWith("the proxy proxy:1080 ");
        }
    }

    @Property(tries = 50, seed = "5")
    void opensAtTheLastByteOfTheReply(@ForAll @Size(max = 255) byte[] boundName) throws ProtocolException {
        var reply = new ByteArrayOutputStream();
        reply.writeBytes(new byte[] {5, 0, 5, 0, 0, 3, (byte) boundName.length});
        reply.writeBytes(boundName);
        reply.writeBytes(new byte[2]);
        Socks5 handshake = handshake();
        for (byte next : reply.toByteArray()) {
            assertThat(handshake.isOpen()).isFalse();
            handshake.accept(next);
        }
        assertThat(handshake.isOpen()).isTrue();
    }
}
