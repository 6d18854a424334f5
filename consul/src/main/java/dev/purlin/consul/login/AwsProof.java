package dev.purlin.consul.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.text.Urls;
import dev.purlin.kit.value.Json;
import java.net.URI;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;

/**
 * The bearer token of an {@code aws-iam} auth method: a signed request for the caller's identity, which Consul sends to
 * STS. Its headers carry a second one, for the role's or user's details, that Consul sends to IAM if rules need them.
 */
final class AwsProof {
    private static final String WHO_AM_I = "Action=GetCallerIdentity&Version=2011-06-15";
    private static final Pattern ENTITY = Pattern.compile(":(?:assumed-role/([^/]+)/.*|user/(?:.*/)?([^/]+))$");

    private final AwsCredentials credentials;
    private final Optional<String> serverId;

    private AwsProof(AwsCredentials credentials, Optional<String> serverId) {
        this.credentials = credentials;
        this.serverId = serverId;
    }

    static String of(AwsLogin login, Environment environment, Redactor redactor) {
        AwsEndpoints endpoints = AwsEndpoints.of(login, environment);
        var identity = new AwsIdentity(login, environment, endpoints, redactor);
        try {
            AwsCredentials credentials = identity.credentials();
            return new AwsProof(credentials, environment.or(login.serverIdHeaderValue()))
                    .bearer(endpoints, identity.arn(credentials));
        } catch (SdkException | IllegalArgumentException | IllegalStateException e) {
            throw new ProviderException("authLoginAws found no working AWS credentials: " + e.getMessage(), e);
        }
    }

    private String bearer(AwsEndpoints endpoints, String arn) {
        Map<String, String> details = detailsOf(arn)
                .map(body -> Map.of(
                        "X-Consul-IAM-GetEntity-Method",
                        "POST",
                        "X-Consul-IAM-GetEntity-URL",
                        endpoints.iam().toString(),
                        "X-Consul-IAM-GetEntity-Headers",
                        sign("iam", endpoints.iamRegion(), endpoints.iam(), Map.of(), body),
                        "X-Consul-IAM-GetEntity-Body",
                        body))
                .orElse(Map.of());
        return Json.text(Json.object()
                .put("iam_http_request_method", "POST")
                .put("iam_request_url", base64(endpoints.sts().toString()))
                .put("iam_request_headers", base64(sign("sts", endpoints.region(), endpoints.sts(), details, WHO_AM_I)))
                .put("iam_request_body", base64(WHO_AM_I)));
    }

    /** The IAM request that describes this identity, if it is a role or a user. */
    private static Optional<String> detailsOf(String arn) {
        Matcher entity = ENTITY.matcher(arn);
        if (!entity.find()) {
            return Optional.empty();
        }
        String action = entity.group(1) != null
                ? "GetRole&RoleName=" + Urls.encode(entity.group(1))
                : "GetUser&UserName=" + Urls.encode(entity.group(2));
        return Optional.of("Action=" + action + "&Version=2010-05-08");
    }

    /** The headers of the signed request, as JSON. */
    private String sign(String service, String region, URI url, Map<String, String> extra, String body) {
        SdkHttpRequest.Builder request = SdkHttpRequest.builder()
                .method(SdkHttpMethod.POST)
                .uri(url)
                .putHeader("Content-Type", "application/x-www-form-urlencoded; charset=utf-8");
        extra.forEach(request::putHeader);
        serverId.ifPresent(value -> request.putHeader("X-Consul-IAM-ServerID", value));
        ObjectNode headers = Json.object();
        AwsV4HttpSigner.create()
                .sign(signing -> signing.identity(credentials)
                        .request(request.build())
                        .payload(ContentStreamProvider.fromUtf8String(body))
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, service)
                        .putProperty(AwsV4HttpSigner.REGION_NAME, region))
                .request()
                .forEachHeader((name, values) -> values.forEach(headers.putArray(goSpelling(name))::add));
        // Consul takes the host from the URL.
        headers.remove("Host");
        return Json.text(headers);
    }

    /** Consul finds a header only under Go's spelling, with a capital at the start of each word and nowhere else. */
    private static String goSpelling(String name) {
        return Pattern.compile("\\b[a-z]")
                .matcher(name.toLowerCase(Locale.ROOT))
                .replaceAll(letter -> letter.group().toUpperCase(Locale.ROOT));
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}
