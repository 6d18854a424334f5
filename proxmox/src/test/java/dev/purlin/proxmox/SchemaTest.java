package dev.purlin.proxmox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.provider.Registry;
import dev.purlin.kit.provider.Spelling;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.testkit.Contract;
import dev.purlin.testkit.Parsers;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaTest {
    @Test
    void servesProgramsWrittenForThePublishedSchema() {
        assertThat(new Contract(new ProxmoxProvider(), "contracts/proxmoxve-8.3.json").differences())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"5.4", "7.13"})
    void servesProgramsWrittenForOlderSchemas(String version) throws IOException {
        assertThat(new OldContract(version).differences()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"5.4", "7.13", "8.3"})
    void knowsEveryToken(String version) throws IOException {
        Tokens table = Tokens.load();
        assertThat(new OldContract(version).tokens())
                .isNotEmpty()
                .allSatisfy(token -> assertThat(table.spellings(token))
                        .filteredOn(spelling -> spelling.published() || !version.equals("8.3"))
                        .extracting(Spelling::token)
                        .contains(token));
    }

    @ParameterizedTest
    @ValueSource(strings = {"old-tokens", "twins"})
    void pairsEachTokenWithItsSuccessors(String list) throws IOException {
        Tokens table = Tokens.load();
        assertThat(Files.readAllLines(Tools.shared("contracts/proxmoxve-" + list + ".tsv")).stream()
                        .skip(1))
                .isNotEmpty()
                .allSatisfy(row -> {
                    List<String> tokens = Pattern.compile("\t")
                            .splitAsStream(row)
                            .filter(cell -> cell.startsWith("proxmoxve:"))
                            .toList();
                    assertThat(table.spellings(tokens.get(0)))
                            .extracting(Spelling::token)
                            .containsAll(tokens);
                });
    }

    @Test
    void registersNothingTwice() {
        Registry<Proxmox> registry = Registry.of(new ProxmoxProvider());
        assertThat(registry.resources())
                .extracting(Registry.ResourceEntry::spellings)
                .doesNotHaveDuplicates();
        assertThat(registry.functions())
                .extracting(Registry.FunctionEntry::spellings)
                .doesNotHaveDuplicates();
    }

    @Test
    void hasEveryPublishedResourceAndFunction() {
        assertThat(new Contract(new ProxmoxProvider(), "contracts/proxmoxve-8.3.json").missing())
                .isEmpty();
    }

    @Test
    void everyFormatReadsOrRefusesAnyText() {
        assertThat(Parsers.faults(new ProxmoxProvider())).isEmpty();
    }

    @Test
    void describesEverything() {
        assertThat(Contract.undocumented(new ProxmoxProvider())).isEmpty();
    }
}
