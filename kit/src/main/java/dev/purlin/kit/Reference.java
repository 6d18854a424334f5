package dev.purlin.kit;

import java.util.Collection;
import java.util.Optional;

/**
 * A property that names another object.
 *
 * @param noun what the object is, as in "ACL policy"
 * @param address what a resource that makes the object provides
 * @param search tells whether the object is proven to be missing
 */
public record Reference(String property, String noun, String name, Address address, Search search) implements Need {
    public interface Search {
        /** The names that exist instead; empty if the object does, or if the caller could not see it. */
        Optional<Collection<String>> missing(Look look);
    }

    @Override
    public Optional<Lack> lack(Look look) {
        return name.isEmpty() || look.hasMade(address)
                ? Optional.empty()
                : search.missing(look)
                        .filter(names -> !look.awaits(address))
                        .map(names -> Lack.of("names the " + noun + " " + name + ", which does not exist")
                                .among(name, names));
    }
}
