package dev.purlin.simulator.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CalendarEventTest {
    private static final long FRIDAY_NOON =
            Instant.parse("2026-01-02T12:00:00Z").getEpochSecond();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            */15 | 2026-01-02T12:15:00Z
            daily | 2026-01-03T00:00:00Z
            mon..fri 2,22:30 | 2026-01-02T22:30:00Z
            sun..tue 8..17/2:00:10 | 2026-01-04T08:00:10Z
            sat *-1..7 15:00 | 2026-01-03T15:00:00Z
            quarterly | 2026-04-01T00:00:00Z
            """)
    void findsTheNextRun(String schedule, Instant next) {
        assertThat(CalendarEvent.parse(schedule).next(FRIDAY_NOON)).contains(next.getEpochSecond());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "24:00", "someday", "13-01", "0 2 * * *"})
    void refuses(String schedule) {
        assertThatThrownBy(() -> CalendarEvent.parse(schedule)).hasMessageContaining("invalid calendar event");
    }
}
