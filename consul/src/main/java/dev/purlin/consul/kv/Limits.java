package dev.purlin.consul.kv;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.PathName;
import dev.purlin.kit.Problems;
import dev.purlin.kit.Words;
import dev.purlin.kit.value.PropertyPath;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How much this Consul takes at once: what its agent says, lowered by what it has refused. */
final class Limits {
    static final int DEFAULT_BYTES = 512 * 1024;

    /** What every release takes in one transaction. */
    static final int FEWEST_OPERATIONS = 64;
    // Consul 1.14 doubled this. An older one names its own limit when it refuses.
    private static final int MOST_OPERATIONS = 128;
    private static final Pattern TOO_MANY = Pattern.compile("too many operations \\(\\d+ > (\\d+)\\)");

    private final OptionalInt valueBytes;
    private final int largestTransaction;
    private int operations = MOST_OPERATIONS;
    private int transactionBytes;

    private Limits(JsonNode config) {
        int value = config.path("KVMaxValueSize").asInt();
        int transaction = Math.max(value, config.path("TxnMaxReqLen").asInt());
        valueBytes = value > 0 ? OptionalInt.of(value) : OptionalInt.empty();
        // Raft splits what is larger than the default, which is slower than sending less.
        largestTransaction = transaction > 0 ? Math.min(transaction, DEFAULT_BYTES) : DEFAULT_BYTES;
        transactionBytes = largestTransaction;
    }

    static Limits of(Consul consul) {
        JsonNode config = consul.agent().path("DebugConfig");
        return consul.once("KV limits", () -> new Limits(config));
    }

    /** Refuses a value that is too large, if the token may read the limit. */
    void review(String key, Content value, PropertyPath property, Problems problems) {
        int size = value.bytes().length;
        if (size / 3 * 4L > largestTransaction) {
            PathName.fault(key)
                    .ifPresent(fault -> problems.add(property, "is too large for a transaction, and its key " + fault));
        }
        if (valueBytes.isPresent() && size > valueBytes.getAsInt()) {
            problems.add(
                    property,
                    "is " + Words.count(size, "byte") + ", but Consul takes at most "
                            + Words.count(valueBytes.getAsInt(), "byte") + " for the key " + key
                            + "; shorten the value or raise limits.kv_max_value_size");
        }
    }

    synchronized boolean fits(int count, long bytes) {
        return count <= operations && bytes <= transactionBytes;
    }

    /** Learns from the refusal of a transaction of this size. */
    synchronized void lower(String refusal, int bytes) {
        Matcher limit = TOO_MANY.matcher(refusal);
        if (limit.find()) {
            operations = Math.max(1, Integer.parseInt(limit.group(1)));
        } else {
            transactionBytes = Math.min(transactionBytes, bytes / 2);
        }
    }
}
