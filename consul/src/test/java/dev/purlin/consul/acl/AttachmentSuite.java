package dev.purlin.consul.acl;

import static dev.purlin.consul.acl.AclFixtures.make;
import static dev.purlin.consul.acl.AclFixtures.names;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulFill;
import dev.purlin.consul.ConsulSuite;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

/** The lifecycle of an attachment, on a parent that has one other link. */
public abstract class AttachmentSuite extends ConsulSuite {
    /**
     * What tells one kind of attachment from another.
     *
     * @param parents the path that parents are created at
     * @param key the parent's field that follows that path
     * @param links where the parent's list of links lies, with dots between steps
     */
    public record Subject(
            String token, String parentProperty, String target, String parents, String key, String links) {}

    private final Subject subject;

    protected AttachmentSuite(Cluster cluster, Subject subject) {
        super(cluster);
        this.subject = subject;
    }

    @Override
    protected Scenario scenario(String name) {
        String other = make(api, subject.target());
        String target = make(api, subject.target());
        ObjectNode linking = Json.object();
        linking.withArray("/" + subject.links().replace('.', '/')).addObject().put("Name", other);
        String onlyOther = Json.text(linking);
        String parent = makeParent(onlyOther);
        String path = subject.parents() + "/" + parent;
        return new Scenario(
                        subject.token(),
                        "{%s: '%s', %s: '%s'}".formatted(subject.parentProperty(), parent, subject.target(), target))
                .storedAs(link -> {
                    assertThat(link.id()).isEqualTo(parent + ":" + target);
                    assertThat(names(api.get(path))).contains(other, target);
                })
                .replacing("{%s: '%s'}".formatted(subject.target(), make(api, subject.target())))
                .deletedBy(link -> api.edit(path, onlyOther))
                .without(Scenario.Part.UPDATE, "every change replaces it")
                .without(Scenario.Part.REMOVAL, "it has no optional property")
                .without(Scenario.Part.DRIFT, "it is either there or not");
    }

    @Test
    void everyField() {
        String parent = makeParent("{}");
        ConsulFill.of(cluster, subject.token())
                .with("{%s: '%s', %s: '%s'}"
                        .formatted(subject.parentProperty(), parent, subject.target(), make(api, subject.target())))
                .named("{%s: '%s', %s: '%s.*.Name'}"
                        .formatted(subject.parentProperty(), subject.key(), subject.target(), subject.links()))
                .importedBy(Managed::id)
                .verify();
    }

    private String makeParent(String json) {
        ObjectNode body = (ObjectNode) Props.json(json);
        return api.put(subject.parents(), subject.key().equals("AccessorID") ? body : body.put("Name", unique()))
                .path(subject.key())
                .asText();
    }
}
