package dev.purlin.kit.host;

import com.google.common.base.Suppliers;
import dev.purlin.kit.Address;
import dev.purlin.kit.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * What the resources of this run are yet to make or change. The engine checks a resource before it goes on to later
 * ones, so this knows of all earlier ones, whether or not their writes have begun.
 */
final class Promises {
    private record Promise(Value inputs, Supplier<Set<Address>> addresses) {}

    private final Map<String, Promise> promises = new ConcurrentHashMap<>();

    private final Set<Address> made = ConcurrentHashMap.newKeySet();

    void make(String urn, Value inputs, Supplier<List<Address>> addresses) {
        promises.put(urn, new Promise(inputs, Suppliers.memoize(() -> Set.copyOf(addresses.get()))));
    }

    void made(List<Address> addresses) {
        made.addAll(addresses);
    }

    boolean isMade(Address address) {
        return made.contains(address);
    }

    /** The resource is unchanged, or its write is over. */
    void settle(String urn) {
        promises.remove(urn);
    }

    /** The inputs of another resource than the asker that provides the address. */
    Optional<Value> of(Address address, String asker) {
        return promises.entrySet().stream()
                .filter(entry -> !entry.getKey().equals(asker))
                .map(Map.Entry::getValue)
                .filter(promise -> promise.addresses().get().contains(address))
                .map(promise -> promise.inputs().plain())
                .findFirst();
    }
}
