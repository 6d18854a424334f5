package dev.purlin.kit.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.Words;
import org.junit.jupiter.api.Test;

class RedactorTest {
    private static final String DOCUMENT = "first hush line\r\n\tsecond  hush line\nhush";

    private final Redactor redactor = new Redactor();

    @Test
    void findsADocumentHoweverItIsQuoted() {
        redactor.add(DOCUMENT);

        assertThat(redactor.clean(Words.quote("bad " + DOCUMENT + " here"))).isEqualTo("bad [secret] here");
        assertThat(redactor.clean(Words.quote("at \tsecond  hush line"))).isEqualTo("at [secret]");
        assertThat(redactor.clean("\"first hush line\\r\\n\\tsecond  hush line\\nhush\""))
                .isEqualTo("\"[secret]\"");
        assertThat(redactor.clean("?a=" + Urls.encode(DOCUMENT))).isEqualTo("?a=[secret]");
    }

    @Test
    void aQuoteThatIsCutInsideASecretKeepsNoneOfIt() {
        String secret = redactor.add("hush".repeat(200));

        assertThat(redactor.clean(Words.quote("bad " + secret) + "; mend it")).isEqualTo("bad [secret] [...]; mend it");
        assertThat(redactor.clean(Words.quote("x".repeat(700)))).isEqualTo("x".repeat(600) + " [...]");
    }
}
