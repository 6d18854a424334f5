package dev.purlin.proxmox.client;

import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import com.google.common.collect.TreeMultimap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The narrowest grants that give some privileges. */
public final class LeastPrivileges {
    /** {@code propagate} is for a path whose children have names that are not known beforehand. */
    public record Grant(String path, SortedSet<String> privileges, boolean propagate) {}

    private final List<Privilege> wanted = new ArrayList<>();

    public void add(Privilege privilege) {
        wanted.add(privilege);
    }

    public List<Grant> grants() {
        SetMultimap<String, String> byPath = TreeMultimap.create();
        // What has no alternative goes first, since it may be the alternative of another.
        wanted.stream()
                .sorted(Comparator.comparing(privilege -> privilege.names().size()))
                .forEach(privilege -> {
                    Set<String> granted = byPath.get(privilege.paths().get(0));
                    if (Collections.disjoint(granted, privilege.names())) {
                        granted.add(privilege.names().get(0));
                    }
                });
        List<String> open = byPath.keySet().stream().filter(Privilege::isOpen).toList();
        return byPath.keySet().stream()
                .map(path -> path.replaceFirst("(?<=.)/$", ""))
                .distinct()
                .sorted()
                .flatMap(path -> {
                    // A grant takes the place of those that come down from above, so it must repeat them.
                    var inherited = new TreeSet<String>();
                    open.stream()
                            .filter(above -> path.startsWith(above))
                            .forEach(above -> inherited.addAll(byPath.get(above)));
                    var all =
                            new TreeSet<>(Sets.union(Sets.union(byPath.get(path), byPath.get(path + "/")), inherited));
                    return all.equals(inherited)
                            ? Stream.empty()
                            : Stream.of(new Grant(path, all, open.contains(path + "/")));
                })
                .toList();
    }
}
