package dev.purlin.cli;

import dev.purlin.consul.client.LeastRules;
import dev.purlin.consul.client.Right;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.host.ResourceHandler;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.LeastPrivileges;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.RootLogin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The rights that some resources need, from their create to their delete.
 *
 * @param stems what each name that a deployment makes up anew begins with
 * @param notes what the lists cannot say
 */
record StackRights(List<Privilege> proxmox, List<Right> consul, Map<String, String> stems, Set<String> notes) {
    static StackRights of(Stack stack, List<StackResource> resources) {
        var rights = new StackRights(new ArrayList<>(), new ArrayList<>(), new HashMap<>(), new LinkedHashSet<>());
        resources.stream()
                .filter(resource -> !resource.external())
                .forEach(resource -> stack.declare(resource, Value.empty()));
        resources.forEach(resource -> rights.add(stack, resource));
        return rights;
    }

    private void add(Stack stack, StackResource resource) {
        Value inputs = resource.state().inputs();
        String name = inputs.get("name").text();
        if (name.matches(Pattern.quote(resource.name()) + "-?\\p{XDigit}{7}")) {
            stems.put(name, name.substring(0, name.length() - 7));
        }
        ResourceHandler<?> handler = stack.handler(resource);
        List<Need> needs = resource.external()
                ? handler.surveyRead(resource.urn(), resource.state())
                : handler.survey(
                        resource.urn(),
                        inputs,
                        () -> notes.add(
                                resource.name() + " could not be planned against the server, and may need more"));
        for (Need need : needs) {
            if (need instanceof Privilege privilege) {
                proxmox.add(privilege);
            } else if (need instanceof Right right) {
                consul.add(right);
            } else if (need instanceof RootLogin) {
                notes.add((resource.name() + " " + need.property()).strip()
                        + " needs root@pam with a password, which no privilege replaces");
            }
        }
    }

    /** A secret name is not printed, so the grant is for all names in its place. */
    List<LeastPrivileges.Grant> grants(Redactor secrets) {
        var least = new LeastPrivileges();
        for (Privilege privilege : proxmox) {
            Privilege shown = privilege;
            while (secrets.isIn(shown.paths().get(0)) && shown.paths().get(0).length() > 1) {
                shown = shown.onAnyName();
            }
            least.add(shown);
        }
        return least.grants();
    }

    String rules(Redactor secrets) {
        var least = new LeastRules();
        consul.forEach(right ->
                least.add(right, name -> secrets.isIn(name) ? Optional.of("") : Optional.ofNullable(stems.get(name))));
        return least.text();
    }

    /** Those that the callers lack. */
    List<String> missing(Look look) {
        Stream<String> privileges = proxmox.stream()
                .filter(privilege -> privilege.check() != Privilege.Check.NEVER && !privilege.isHeld(look))
                .map(privilege -> privilege.names().get(0) + " on "
                        + privilege.paths().get(0).replaceFirst("(?<=.)/$", ""));
        return Stream.concat(privileges, Right.lacking(consul).stream())
                .distinct()
                .toList();
    }
}
