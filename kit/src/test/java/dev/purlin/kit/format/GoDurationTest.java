package dev.purlin.kit.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GoDurationTest {
    @ParameterizedTest
    @CsvSource({
        "90s,1m30s",
        "1.5h,1h30m0s",
        "1500us,1.5ms",
        ".5s,500ms",
        "+1m,1m0s",
        "-1ns,-1ns",
        "0,0s",
        "1h1ns,1h0m0.000000001s"
    })
    void printsAsGoDoes(String typed, String printed) {
        assertThat(GoDuration.print(GoDuration.parse(typed))).isEqualTo(printed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "5", "s", "1d", "1 s", "1s ", "--1s", "9999999h"})
    void refusesWhatGoRefuses(String typed) {
        assertThatThrownBy(() -> GoDuration.parse(typed)).hasMessageStartingWith("must be a duration");
    }

    @Property(seed = "1")
    void roundTrips(@ForAll @LongRange(min = -Long.MAX_VALUE) long nanos) {
        assertThat(GoDuration.parse(GoDuration.print(Duration.ofNanos(nanos)))).isEqualTo(Duration.ofNanos(nanos));
    }

    @Property(seed = "1")
    void parsesOrRefusesClearly(
            @ForAll @StringLength(max = 6) @Chars({'0', '9', '.', '-', 'h', 'm', 's', 'µ'}) String typed) {
        try {
            Duration duration = GoDuration.parse(typed);
            assertThat(GoDuration.parse(GoDuration.print(duration))).isEqualTo(duration);
        } catch (IllegalArgumentException e) {
            assertThat(e).hasMessageStartingWith("must be a duration");
        }
    }
}
