package dev.purlin.consul.client;

import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Need;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;

/** Collects what one act on a resource needs of Consul. A write begins with the releases that its properties need. */
public final class Demands {
    /** Provided by a change that may give the provider's own token more rights. */
    public static final Address RIGHTS = Address.of("rights");

    private final Consul consul;
    private final Act act;
    private final List<Need> needs = new ArrayList<>();

    public Demands(Consul consul, Act act, Record resource) {
        this.consul = consul.in(resource);
        this.act = act;
        writing(() -> Releases.neededBy(this.consul, resource));
    }

    /** The act's access to a kind without names, such as {@code acl}. */
    public Demands on(String kind) {
        return on("", kind, "");
    }

    public Demands on(String property, String kind, String name) {
        return add(property, kind, name, false, act != Act.READ, true);
    }

    /** Reading is all that the act does with it. */
    public Demands reading(String property, String kind, String name) {
        return add(property, kind, name, false, false, true);
    }

    /** A rule that is sure to do, where others may do too. */
    public Demands atMost(String kind, String name, boolean prefix, boolean write) {
        return add("", kind, name, prefix, write && act != Act.READ, false);
    }

    /** Needs of a create or an update alone. */
    public Demands writing(Supplier<? extends Collection<? extends Need>> more) {
        if (act == Act.CREATE || act == Act.UPDATE) {
            needs.addAll(more.get());
        }
        return this;
    }

    public List<Need> all() {
        return List.copyOf(needs);
    }

    private Demands add(String property, String kind, String name, boolean prefix, boolean write, boolean checked) {
        needs.add(new Right(consul, property, kind, name, prefix, write, checked));
        return this;
    }
}
