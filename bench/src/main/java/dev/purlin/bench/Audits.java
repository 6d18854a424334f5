package dev.purlin.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Project;
import dev.purlin.testkit.Relay;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** {@code purlin drift} beside a refresh, and on ten times the objects. */
record Audits(Workload workload, Report report) {
    private record Sample(Report.Side drift, Report.Side refresh, double requests, double bytes) {}

    void run() throws IOException {
        Sample small = measure(50);
        Sample large = measure(500);
        report.faster("`purlin drift` on 500 roles", large.drift(), large.refresh(), 2);
        report.count(
                "Its requests, beyond the %.0f for 50 roles".formatted(small.requests()),
                large.requests() - small.requests(),
                "requests",
                0);
        report.within("Its time", large.drift(), small.drift(), 12);
        report.count("Its bytes, beside 50 roles", large.bytes() / small.bytes(), "times as many", 12);
    }

    private Sample measure(int roles) throws IOException {
        try (ConsulServer consul = ConsulServer.start("{}");
                Project project = Project.declared()
                        .with(consul)
                        .with(Map.of("PURLIN_HOME", Workload.release().toString()))
                        .with(Workload.UNSAVED)) {
            project.write("Pulumi.yaml", "name: test\nruntime: python\n").shell("\"$PURLIN_HOME/bin/purlin\" use");
            project.declare(Workload.each(
                            roles, "role%1$d: {type: 'consul:index/aclRole:AclRole', inputs: {name: 'role%1$d'}}"))
                    .pulumi("up", "--yes", "--skip-preview");
            var drift = new Report.Side(roles + " roles");
            var refresh = new Report.Side("`pulumi refresh --preview-only`");
            Runnable audit = () -> Project.succeeded(
                    project.run(List.of(Workload.release().resolve("bin/purlin").toString(), "drift")));
            project.with(Map.of("PULUMI_SKIP_CONFIRMATIONS", ""));
            for (int round = 0; round < workload.rounds(); round++) {
                drift.time(audit);
                refresh.time(() ->
                        assertThat(project.pulumi("refresh", "--preview-only")).contains(roles + 1 + " unchanged"));
            }
            try (var meter = new Delay(consul.address(), Duration.ZERO);
                    Relay relay = Relay.to(meter.address())) {
                project.with(Map.of("CONSUL_HTTP_ADDR", relay.address()));
                audit.run();
                return new Sample(drift, refresh, relay.requests().size(), meter.bytes());
            }
        }
    }
}
