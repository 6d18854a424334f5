package dev.purlin.consul.login;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulProvider;
import dev.purlin.consul.standin.Acls;
import dev.purlin.consul.standin.StandIn;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Every test gives its own credentials and an STS on loopback, so the SDK's default chain never runs. */
class AwsLoginTest {
    private static final String KEYS = "awsAccessKeyId: 'AKIDOWN', awsSecretAccessKey: 'own-secret'";
    private static final String ROLE = "awsRoleArn: 'arn:aws:iam::1:role/deployer'";
    private static final Map<String, String> AMBIENT = Map.of(
            "AWS_ACCESS_KEY_ID",
            "AKIDENV",
            "AWS_SECRET_ACCESS_KEY",
            "env-secret",
            "AWS_SESSION_TOKEN",
            "env-session",
            "AWS_DEFAULT_REGION",
            "us-gov-east-1");

    @RegisterExtension
    final Cluster cluster = Cluster.of(Acls.install(new StandIn())
            .on("POST", "acl/login", (request, none) -> Relay.Answer.json(Props.json("{SecretID: 'issued'}")))
            .on("POST", "acl/logout", (request, none) -> Relay.Answer.json(Props.json("true"))));

    private final Relay sts = new Relay(AwsLoginTest::answerAsSts);

    @TempDir
    Path folder;

    @BeforeAll
    static void keepTheSdkOnLoopback() {
        System.setProperty("aws.disableEc2Metadata", "true");
    }

    @AfterEach
    void stop() {
        sts.close();
    }

    @Test
    void presentsTwoSignedRequests() throws GeneralSecurityException {
        Relay.Asked login = logIn(
                KEYS + ", awsSessionToken: 'own-session', awsRegion: 'eu-west-1', serverIdHeaderValue: 'prod',"
                        + " awsIamEndpoint: '%s/iam', meta: {job: 'ci'}, namespace: 'team', partition: 'east'"
                                .formatted(sts.address()),
                AMBIENT);
        assertThat(login.target()).isEqualTo("/v1/acl/login?ns=team&partition=east");
        assertThat(login.json().path("AuthMethod").asText()).isEqualTo("aws");
        assertThat(login.json().path("Meta")).isEqualTo(Props.json("{job: 'ci'}"));

        JsonNode outer = headersOf(login);
        assertThat(part(login, "url")).isEqualTo(sts.address() + "/");
        assertThat(part(login, "body")).isEqualTo("Action=GetCallerIdentity&Version=2011-06-15");
        assertThat(first(outer, "X-Amz-Security-Token")).isEqualTo("own-session");
        assertSigned(outer, part(login, "url"), part(login, "body"), "eu-west-1/sts");

        String url = first(outer, "X-Consul-Iam-Getentity-Url");
        String body = first(outer, "X-Consul-Iam-Getentity-Body");
        assertThat(url).isEqualTo(sts.address() + "/iam");
        assertThat(body).startsWith("Action=GetUser&UserName=ci&");
        assertSigned(Json.parse(first(outer, "X-Consul-Iam-Getentity-Headers")), url, body, "us-east-1/iam");
        assertThat(cluster.relay.requests().stream().skip(1))
                .allMatch(request -> "issued".equals(request.headers().get("x-consul-token")));
    }

    @Test
    void takesKeysAndTheRegionFromTheEnvironment() {
        JsonNode headers = headersOf(logIn("", AMBIENT));
        assertThat(first(headers, "Authorization")).contains("AKIDENV/", "/us-gov-east-1/sts/");
        assertThat(first(headers, "X-Amz-Security-Token")).isEqualTo("env-session");
        assertThat(first(headers, "X-Consul-Iam-Getentity-Url")).isEqualTo("https://iam.us-gov.amazonaws.com/");
    }

    @Test
    void aProfileWinsOverKeysInTheEnvironment() throws IOException {
        Path file = Files.writeString(
                folder.resolve("credentials"), "[ops]\naws_access_key_id=AKIDOPS\naws_secret_access_key=ops-secret\n");
        Relay.Asked login =
                logIn("awsProfile: 'ops', awsSharedCredentialsFile: " + Props.quote(file.toString()), AMBIENT);
        assertThat(first(headersOf(login), "Authorization")).contains("AKIDOPS/");
    }

    @Test
    void assumesARole() {
        JsonNode headers = headersOf(logIn(KEYS + ", awsRoleSessionName: 'nightly', " + ROLE, Map.of()));
        assertThat(sts.requests().get(0).body())
                .contains("Action=AssumeRole&", "RoleSessionName=nightly", "role%2Fdeployer");
        assertThat(first(headers, "Authorization")).contains("ASIDROLE/");
        assertThat(first(headers, "X-Consul-Iam-Getentity-Body")).startsWith("Action=GetRole&RoleName=deployer&");
    }

    @Test
    void assumesARoleWithAWebIdentity() throws IOException {
        Path file = Files.writeString(folder.resolve("token"), "web-token\n");
        Relay.Asked login = logIn(ROLE + ", awsWebIdentityTokenFile: " + Props.quote(file.toString()), AMBIENT);
        assertThat(sts.requests().get(0).body())
                .contains("Action=AssumeRoleWithWebIdentity&", "WebIdentityToken=web-token");
        assertThat(first(headersOf(login), "Authorization")).contains("ASIDROLE/");
    }

    @Test
    void aFinishedProofIsPresentedAsItIs() {
        assertThat(logIn(KEYS, Map.of("CONSUL_LOGIN_BEARER_TOKEN", "finished"))
                        .json()
                        .path("BearerToken")
                        .asText())
                .isEqualTo("finished");
        assertThat(sts.requests()).isEmpty();
    }

    @Test
    void aRoleThatCannotBeAssumedStopsTheLogin() {
        sts.intercept(
                (request, next) -> Relay.Answer.text(
                        403,
                        "<ErrorResponse><Error><Code>AccessDenied</Code><Message>not allowed</Message></Error></ErrorResponse>"));
        assertThatThrownBy(() -> logIn(KEYS + ", " + ROLE, Map.of()))
                .hasMessageContainingAll("authLoginAws", "not allowed");
        assertThatThrownBy(() -> logIn("awsAccessKeyId: 'AKIDOWN'", Map.of())).hasMessageContaining("needs both");
        assertThat(cluster.relay.requests()).isEmpty();
    }

    private Relay.Asked logIn(String settings, Map<String, String> environment) {
        String config = "{address: '%s', authLoginAws: {authMethod: 'aws', awsStsEndpoint: '%s', %s}}"
                .formatted(cluster.relay.address(), sts.address(), settings);
        try (Plugin plugin = Plugin.start(new ConsulProvider(), config, environment)) {
            plugin.create("consul:index/aclPolicy:AclPolicy", "{rules: ''}");
        }
        return cluster.relay.requests().get(0);
    }

    private static Relay.Answer answerAsSts(Relay.Asked request) {
        String action = request.body().replaceFirst("Action=(\\w+).*", "$1");
        String arn = request.headers().getOrDefault("authorization", "").contains("ASIDROLE")
                ? "arn:aws:sts::1:assumed-role/deployer/session"
                : "arn:aws:iam::1:user/robots/ci";
        String result = action.equals("GetCallerIdentity")
                ? "<Arn>" + arn + "</Arn>"
                : "<Credentials><AccessKeyId>ASIDROLE</AccessKeyId><SecretAccessKey>role-secret</SecretAccessKey>"
                        + "<SessionToken>role-session</SessionToken></Credentials>";
        return Relay.Answer.text(
                200, "<%1$sResponse><%1$sResult>%2$s</%1$sResult></%1$sResponse>".formatted(action, result));
    }

    /** Checks the signature as AWS would, so that a header lost or changed after signing is noticed. */
    private static void assertSigned(JsonNode headers, String url, String body, String service)
            throws GeneralSecurityException {
        var sent = new TreeMap<>(Map.of("host", URI.create(url).getAuthority()));
        headers.properties()
                .forEach(header -> sent.put(
                        header.getKey().toLowerCase(Locale.ROOT),
                        header.getValue().get(0).asText()));
        String authorization = sent.remove("authorization");
        assertThat(sent).containsEntry("x-consul-iam-serverid", "prod");
        var canonical = new StringBuilder("POST\n" + URI.create(url).getPath() + "\n\n");
        sent.forEach((name, value) -> canonical.append(name + ":" + value + "\n"));
        canonical.append("\n" + String.join(";", sent.keySet()) + "\n" + sha256(body));
        String scope = sent.get("x-amz-date").substring(0, 8) + "/" + service + "/aws4_request";
        var steps = new ArrayList<>(List.of(scope.split("/", -1)));
        steps.add("AWS4-HMAC-SHA256\n" + sent.get("x-amz-date") + "\n" + scope + "\n" + sha256(canonical.toString()));
        byte[] key = "AWS4own-secret".getBytes(UTF_8);
        for (String step : steps) {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, "HmacSHA256"));
            key = mac.doFinal(step.getBytes(UTF_8));
        }
        assertThat(authorization)
                .contains("Credential=AKIDOWN/" + scope)
                .endsWith(HexFormat.of().formatHex(key));
    }

    private static String sha256(String text) throws GeneralSecurityException {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    }

    private static String part(Relay.Asked login, String name) {
        JsonNode proof = Json.parse(login.json().path("BearerToken").asText());
        return new String(
                Base64.getDecoder().decode(proof.path("iam_request_" + name).asText()), UTF_8);
    }

    private static JsonNode headersOf(Relay.Asked login) {
        return Json.parse(part(login, "headers"));
    }

    private static String first(JsonNode headers, String name) {
        return headers.path(name).path(0).asText();
    }
}
