package dev.purlin.e2e;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.purlin.testkit.Tools;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final List<String> MODULES = List.of("kit", "consul", "proxmox", "simulator", "cli", "testkit");
    static final JavaClasses CLASSES = new ClassFileImporter()
            .importPaths(MODULES.stream()
                    .map(module -> Tools.root().resolve(module + "/target/classes"))
                    .toList());

    @ParameterizedTest
    @CsvSource({"kit,''", "consul,kit", "proxmox,kit", "simulator,''", "testkit,kit", "cli,kit consul proxmox simulator"
    })
    void aModuleUsesOnlyWhatItMay(String module, String allowed) {
        String[] forbidden = MODULES.stream()
                .filter(other -> !other.equals(module)
                        && !List.of(allowed.split(" ", -1)).contains(other))
                .map(other -> "dev.purlin." + other + "..")
                .toArray(String[]::new);

        noClasses()
                .that()
                .resideInAPackage("dev.purlin." + module + "..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(forbidden)
                .check(CLASSES);
    }

    @Test
    void protobufStaysInTheKitsRpcPackage() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.purlin.kit.rpc..", "dev.purlin.testkit..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("pulumirpc..", "com.google.protobuf..", "io.grpc..")
                .check(CLASSES);
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("dev.purlin.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void onlyTheRequestLayerWaits() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.purlin.consul..", "dev.purlin.proxmox..")
                .should()
                .callMethod(Thread.class, "sleep", long.class)
                .orShould()
                .callMethod(System.class, "nanoTime")
                .check(CLASSES);
    }
}
