package dev.purlin.consul.kv;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.value.Json;
import java.math.BigInteger;
import java.util.Optional;

/** One operation of a transaction. {@code index} is the check-and-set guard, where 0 means that the key is new. */
record KeyOp(String verb, String key, String base64, BigInteger flags, long index) {
    /** Writes the content over exactly what was read. */
    static KeyOp put(String key, Content content, Optional<Stored> over) {
        String base64 = over.map(Stored::content)
                .filter(content::standsFor)
                .orElse(content)
                .base64();
        return new KeyOp(
                "cas",
                key,
                base64,
                content.flagsOrZero(),
                over.map(Stored::index).orElse(0L));
    }

    static KeyOp remove(String key, Stored stored) {
        return new KeyOp("delete-cas", key, "", BigInteger.ZERO, stored.index());
    }

    static KeyOp of(String verb, String key) {
        return new KeyOp(verb, key, "", BigInteger.ZERO, 0);
    }

    boolean removes() {
        return verb.startsWith("delete");
    }

    boolean creates() {
        return verb.equals("cas") && index == 0;
    }

    byte[] json(ObjectNode tenancy) {
        ObjectNode op = Json.object().put("Verb", verb).put("Key", key);
        if (!base64.isEmpty()) {
            op.put("Value", base64);
        }
        if (flags.signum() != 0) {
            op.put("Flags", flags);
        }
        if (index != 0) {
            op.put("Index", index);
        }
        return Json.bytes(Json.object().set("KV", op.setAll(tenancy)));
    }

    /** Values may be secret. */
    @Override
    public String toString() {
        return verb + " " + key;
    }
}
