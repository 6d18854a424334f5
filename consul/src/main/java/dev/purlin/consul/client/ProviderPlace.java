package dev.purlin.consul.client;

import dev.purlin.kit.provider.Placement;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.value.Value;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The provider's datacenter, namespace and partition, as the place of the resources that name none. */
record ProviderPlace(Consul consul) implements Placement<Consul> {
    private static final String DATACENTER = "datacenter";
    private static final String NAMESPACE = "namespace";
    private static final String PARTITION = "partition";

    @Override
    public Map<String, String> of(Class<?> record, Value inputs) {
        PlacedBy placedBy = record.getAnnotation(PlacedBy.class);
        Stream<String> settings = placedBy != null
                ? Stream.of(placedBy.value())
                : Stream.of(DATACENTER, NAMESPACE, PARTITION)
                        .filter(name -> Shape.of(record).field(name).isPresent());
        // A token belongs to a datacenter only if it is local.
        Stream<String> local = Stream.of(DATACENTER)
                .filter(unused -> inputs.get("local").text().equals("true"));
        Value configured = Records.toValue(consul.connection.configured);
        return Stream.concat(settings, local)
                .filter(name ->
                        inputs.get(name).text().isEmpty() && !inputs.get(name).hasUnknown())
                .collect(Collectors.toMap(
                        name -> name, name -> configured.get(name).text()));
    }

    @Override
    public String resolve(String setting, String value) {
        if (!value.isEmpty()) {
            return value;
        }
        return setting.equals(DATACENTER)
                ? consul.agentDatacenter()
                : tokensOwn(setting.equals(NAMESPACE) ? "Namespace" : "Partition");
    }

    @Override
    public Consul at(Map<String, String> place) {
        return consul.in(Records.convert(place, Scope.class));
    }

    /** A request that names no namespace or partition goes to its token's. */
    private String tokensOwn(String field) {
        return consul.once("token's " + field, () -> {
            try {
                return consul.scope().token().isEmpty()
                        ? "default"
                        : consul.at("acl/token/self")
                                .unscoped()
                                .query("dc", consul.scope().datacenter())
                                .get()
                                .path(field)
                                .asText("default");
            } catch (ConsulException e) {
                if (e.kind() != ConsulException.Kind.UNSUPPORTED) {
                    throw e;
                }
                return "default";
            }
        });
    }
}
