package dev.purlin.consul.cluster;

import dev.purlin.consul.client.Base64Text;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.format.Format;
import java.util.Set;

@Doc("The key that encrypts gossip, in all datacenters. A change rotates it, and a delete leaves it in use.")
@ImportId("keyring")
public record Keyring(
        @Doc("The key, as `consul keygen` prints it.") @Secret @As(GossipKey.class)
        String key) {
    public static final class GossipKey implements Format {
        @Override
        public String canonical(String text) {
            if (!Set.of(16, 24, 32).contains(Base64Text.bytes(text).length)) {
                throw new IllegalArgumentException("must be 16, 24 or 32 bytes in base64; `consul keygen` makes one");
            }
            return new Base64Text().canonical(text);
        }
    }

    String canonical() {
        return key.isEmpty() ? key : new Base64Text().canonical(key);
    }
}
