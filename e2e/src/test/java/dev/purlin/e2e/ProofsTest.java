package dev.purlin.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.consul.ConsulProvider;
import dev.purlin.kit.provider.Registry;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import dev.purlin.proxmox.ProxmoxProvider;
import dev.purlin.testkit.Proofs;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs after the providers' own tests, and holds that none of their resources was left out. */
class ProofsTest {
    @ParameterizedTest
    @EnumSource(Proofs.Kind.class)
    void everyResourceHasBeenThrough(Proofs.Kind kind) {
        assertThat(Stream.of(Registry.of(new ConsulProvider()), Registry.of(new ProxmoxProvider()))
                        .flatMap(registry -> registry.resources().stream()))
                .filteredOn(resource ->
                        resource.spellings().stream().noneMatch(spelling -> Proofs.has(kind, spelling.token())))
                // Flags that replace their resource can take no text, and cannot be removed in place.
                .filteredOn(resource -> kind != Proofs.Kind.FILL
                        || !Shape.of(resource.record()).fields().stream()
                                .allMatch(field -> field.replaces() && field.type() == Type.Scalar.BOOLEAN))
                .extracting(resource -> resource.record().getName())
                .isEmpty();
    }
}
