package dev.purlin.consul.acl;

import dev.purlin.consul.client.Needs;
import dev.purlin.consul.client.PathName;
import dev.purlin.consul.client.PlacedBy;
import dev.purlin.consul.client.Tenancy;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.From;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.kit.format.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.Optional;

@Doc("A trusted outside identity provider, whose credentials can be exchanged for ACL tokens.")
@PlacedBy({"datacenter", "namespace", "partition"})
@ImportId({"<name>", Tenancy.PREFIX + "<name>"})
public record AclAuthMethod(
        @Doc("The method's name.") @AutoName @Key @Replaces @As(PathName.class)
        String name,

        @Doc("The kind of identity provider, such as `kubernetes`, `jwt`, `oidc` or `aws-iam`.") @Replaces
        String type,

        @Doc("The name that Consul's UI shows (Consul 1.8 or later).") @Needs("Consul 1.8")
        Optional<String> displayName,

        @Doc("What the method is for.") Optional<String> description,

        @Doc("How long its tokens live; zero is for ever (Consul 1.8 or later).")
        @Needs("Consul 1.8")
        @Default("0s")
        @As(GoDuration.class)
        @Wire("MaxTokenTTL")
        String maxTokenTtl,

        @Doc("Whether its tokens are valid in one datacenter or in all (Consul 1.8 or later).")
        @Needs("Consul 1.8")
        @OneOf({"local", "global"})
        Optional<String> tokenLocality,

        @Doc("The settings of this type of method, as a JSON object.")
        @Computed(optional = true)
        @From("config")
        @Secret
        @As(JsonObject.class)
        @Wire(Wire.BY_HAND)
        Optional<String> configJson,

        @Doc("The same settings as a map; empty if any of them is a list or an object.")
        @Obsolete("Use configJson.")
        @Computed(optional = true)
        @From("configJson")
        @Secret
        @Wire(Wire.BY_HAND)
        Map<String, String> config,

        @Doc("Rules that choose the namespace of a new token; the first match wins (Enterprise).")
        @Needs("Consul Enterprise 1.8")
        List<NamespaceRule> namespaceRules,

        @Inline Tenancy tenancy)
        implements Checked {
    public record NamespaceRule(
            @Doc("An expression over the identity's attributes; every identity matches if empty.") @Present
            Optional<String> selector,

            @Doc("The namespace, which may interpolate those attributes.")
            String bindNamespace) {}

    @Override
    public void check(Problems problems) {
        problems.exactlyOne("configJson", "config");
    }
}
