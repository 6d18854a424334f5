package dev.purlin.proxmox.realm;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class SyncOptionsTest {
    private final SyncOptions format = new SyncOptions();

    @Provide
    Arbitrary<String> options() {
        return Arbitraries.of(
                        "scope=both",
                        "scope=x",
                        "enable-new=Yes",
                        "full=1",
                        "purge=on",
                        "full=0",
                        "remove-vanished=entry;acl",
                        "remove-vanished=none",
                        "remove-vanished=",
                        "",
                        " ",
                        "=",
                        "full")
                .list()
                .ofMaxSize(4)
                .map(parts -> String.join(",", parts));
    }

    @Property(tries = 300, seed = "3")
    void aTextIsRefusedOrHasAStableSpelling(@ForAll("options") String text) {
        try {
            String canonical = format.canonical(text);
            assertThat(format.canonical(canonical)).isEqualTo(canonical).doesNotContain("full", "purge");
        } catch (IllegalArgumentException refused) {
            assertThat(refused).hasMessageStartingWith("must set scope");
        }
    }
}
