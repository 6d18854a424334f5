package dev.purlin.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class LoginTest extends WireSuite {
    @Test
    void a401HasAnEmptyBody() {
        assertThat(anonymous.get("/nowhere").status()).isEqualTo("401 No ticket");
        Wire.Reply wrong = Wire.withToken(simulator, Simulator.API_TOKEN + "0").get("/version");
        assertThat(wrong.status()).isEqualTo("401 Authentication failed!");
        assertThat(wrong.body()).isEmpty();
        assertThat(logIn("wrong", "").status()).isEqualTo("401 authentication failure");
    }

    @Test
    void aWriteWithATicketNeedsTheCsrfToken() {
        JsonNode session = logIn(Simulator.PASSWORD, "").data();
        Wire wire = with(session);
        assertThat(wire.send("POST", HOSTS, "data=").status()).isEqualTo("401 Permission denied - invalid csrf token");
        wire.with("CSRFPreventionToken: " + session.get("CSRFPreventionToken").asText())
                .send("POST", HOSTS, "data=")
                .data();
        assertThat(hosts()).isEmpty();
    }

    @Test
    void aTicketLastsTwoHoursAndRenewsItself() {
        JsonNode first = logIn(Simulator.PASSWORD, "").data();
        simulator.faults().advanceClock(Duration.ofMinutes(110));
        JsonNode second = logIn(first.get("ticket").asText(), "").data();
        simulator.faults().advanceClock(Duration.ofMinutes(20));
        assertThat(with(first).get("/version").status()).startsWith("401");
        assertThat(logIn(first.get("ticket").asText(), "").status()).startsWith("401");
        with(second).get("/version").data();
    }

    @Test
    void aTicketWinsOverAToken() {
        assertThat(root.with("Cookie: PVEAuthCookie=stale").get("/version").status())
                .startsWith("401");
    }

    @Test
    void theSecondFactorTakesASecondStepAndEachCodeWorksOnce() {
        String code = simulator.enrolTotp(Simulator.ROOT).get();
        JsonNode partial = logIn(Simulator.PASSWORD, "").data();
        assertThat(partial.get("NeedTFA").asInt()).isOne();
        assertThat(with(partial).get("/version").status()).startsWith("401");

        String challenge = "&tfa-challenge=" + encode(partial.get("ticket").asText());
        assertThat(logIn("totp:" + code, challenge + "&otp=" + code).status()).startsWith("401");
        JsonNode session = logIn("totp:" + code, challenge).data();
        with(session).get("/version").data();
        assertThat(logIn(Simulator.PASSWORD, "&otp=" + code).status()).startsWith("401");
        assertThat(logIn(session.get("ticket").asText(), "").data().has("NeedTFA"))
                .isFalse();
    }

    private Wire.Reply logIn(String password, String more) {
        return anonymous.send("POST", "/access/ticket", "username=root@pam&password=" + encode(password) + more);
    }

    private Wire with(JsonNode session) {
        return anonymous.with(
                "Cookie: PVEAuthCookie=" + encode(session.get("ticket").asText()));
    }
}
