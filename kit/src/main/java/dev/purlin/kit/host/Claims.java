package dev.purlin.kit.host;

import com.google.common.base.Suppliers;
import com.google.common.collect.Sets;
import dev.purlin.kit.Address;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The objects that the stack declares in this run, which no other resource may remove. The engine checks every declared
 * resource before it deletes any, changed or not, so the claims are whole also after a run that failed. Addresses are
 * worked out only when something is to be removed.
 */
public final class Claims {
    /** A resource's state in the stack. During a replacement there are two with one URN. */
    record Owner(String urn, String serial) {}

    private record Claim(Owner owner, Supplier<Set<Address>> addresses) {}

    /** It asks for what is {@code promised}, or else for what is declared. */
    private record Question(Owner owner, List<String> addresses, boolean promised) {}

    private record Answer(List<String> addresses, String cluster) {}

    private final Set<String> checked = ConcurrentHashMap.newKeySet();
    private final Map<String, Claim> claims = new ConcurrentHashMap<>();
    final Promises promises = new Promises();
    private final Siblings siblings;
    private final Supplier<String> cluster;

    /** {@code cluster} is the same for all providers that reach the same servers. */
    Claims(Siblings siblings, Supplier<String> cluster) {
        this.siblings = siblings;
        this.cluster = cluster;
    }

    /** A resource that is new, or about to be replaced, claims nothing until its create begins. */
    void checked(String urn, boolean isNew) {
        siblings.join();
        checked.add(urn);
        if (isNew) {
            withdraw(urn);
        }
    }

    /** The engine also diffs resources that it is about to delete, but it does not check those. */
    void declare(Owner owner, Supplier<List<Address>> addresses) {
        if (checked.contains(owner.urn())) {
            claims.put(owner.urn(), new Claim(owner, Suppliers.memoize(() -> Set.copyOf(addresses.get()))));
        }
    }

    void withdraw(String urn) {
        claims.remove(urn);
    }

    void deleted(Owner owner) {
        claims.computeIfPresent(owner.urn(), (urn, claim) -> claim.owner().equals(owner) ? null : claim);
    }

    /** Those of the addresses that anyone but the owner declares, under any provider of the run. */
    Set<Address> ofOthers(Owner owner, Collection<Address> addresses) {
        return addresses.isEmpty() ? Set.of() : everywhere(new Question(owner, texts(addresses), false));
    }

    boolean isPromised(String asker, Collection<Address> addresses) {
        var question = new Question(new Owner(asker, ""), texts(addresses), true);
        return !here(question).isEmpty() || !everywhere(question).isEmpty();
    }

    private Set<Address> everywhere(Question question) {
        Set<Address> held = here(question);
        for (Value reply : siblings.ask(Records.toValue(question))) {
            Answer answer = Records.bind(Answer.class, reply);
            if (!answer.addresses().isEmpty() && answer.cluster().equals(cluster.get())) {
                answer.addresses().forEach(text -> held.add(new Address(text)));
            }
        }
        return held;
    }

    private Set<Address> here(Question question) {
        Set<Address> asked = question.addresses().stream().map(Address::new).collect(Collectors.toSet());
        return question.promised()
                ? new HashSet<>(Sets.filter(
                        asked,
                        address -> promises.of(address, question.owner().urn()).isPresent()))
                : declared(question.owner(), asked);
    }

    /** Answers a sibling. */
    public Value answer(Value asked) {
        Set<Address> held = here(Records.bind(Question.class, asked));
        return Records.toValue(new Answer(texts(held), held.isEmpty() ? "" : cluster.get()));
    }

    private Set<Address> declared(Owner owner, Set<Address> addresses) {
        return claims.values().stream()
                .filter(claim -> !claim.owner().equals(owner))
                .map(claim -> claim.addresses().get())
                .flatMap(own -> (own.size() < addresses.size()
                                ? Sets.intersection(own, addresses)
                                : Sets.intersection(addresses, own))
                        .stream())
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static List<String> texts(Collection<Address> addresses) {
        return addresses.stream().map(Address::text).toList();
    }
}
