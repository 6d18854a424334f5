package dev.purlin.consul.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.text.TextFiles;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.Optional;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.profiles.ProfileFileLocation;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.model.Credentials;

/** Finds the AWS credentials to log in with. Settings win over variables, and those over the SDK's default chain. */
record AwsIdentity(AwsLogin login, Environment environment, AwsEndpoints endpoints, Redactor redactor) {
    AwsCredentials credentials() {
        Optional<AwsCredentials> declared = keys(login.awsAccessKeyId(), login.awsSecretAccessKey(), Optional.empty())
                .or(() -> anySet(login.awsProfile(), login.awsSharedCredentialsFile())
                        ? Optional.of(profile())
                        : Optional.empty());
        Optional<AwsCredentials> keys = declared.or(() -> keys(
                environment.first("AWS_ACCESS_KEY_ID"),
                environment.first("AWS_SECRET_ACCESS_KEY"),
                environment.first("AWS_SESSION_TOKEN")));
        Optional<String> tokenFile = environment
                .or(login.awsWebIdentityTokenFile())
                .or(() -> environment.first("AWS_WEB_IDENTITY_TOKEN_FILE").filter(file -> keys.isEmpty()));
        if (tokenFile.isPresent()) {
            return webIdentity(tokenFile.get());
        }
        AwsCredentials own = keys.orElseGet(this::defaultChain);
        return environment.or(login.awsRoleArn()).map(role -> assume(role, own)).orElse(own);
    }

    String arn(AwsCredentials credentials) {
        try (StsClient sts = sts(StaticCredentialsProvider.create(credentials))) {
            return sts.getCallerIdentity().arn();
        }
    }

    private Optional<AwsCredentials> keys(Optional<String> id, Optional<String> secret, Optional<String> session) {
        if (!anySet(id, secret)) {
            return Optional.empty();
        }
        Optional<String> keyId = environment.or(id, "AWS_ACCESS_KEY_ID");
        Optional<String> key = environment.or(secret, "AWS_SECRET_ACCESS_KEY").map(redactor::add);
        if (keyId.isEmpty() || key.isEmpty()) {
            throw new ProviderException("authLoginAws needs both awsAccessKeyId and awsSecretAccessKey, or neither");
        }
        return Optional.of(environment
                .or(login.awsSessionToken())
                .or(() -> session)
                .map(redactor::add)
                .<AwsCredentials>map(token -> AwsSessionCredentials.create(keyId.get(), key.get(), token))
                .orElseGet(() -> AwsBasicCredentials.create(keyId.get(), key.get())));
    }

    private AwsCredentials profile() {
        try (var provider = ProfileCredentialsProvider.builder()
                .profileName(profileName())
                .profileFile(profiles())
                .build()) {
            return provider.resolveCredentials();
        }
    }

    private AwsCredentials defaultChain() {
        try (var chain = DefaultCredentialsProvider.builder()
                .profileName(profileName())
                .profileFile(profiles())
                .build()) {
            return chain.resolveCredentials();
        }
    }

    private String profileName() {
        return environment.or(login.awsProfile(), "AWS_PROFILE").orElse("default");
    }

    private ProfileFile profiles() {
        ProfileFile.Aggregator files = ProfileFile.aggregator();
        environment
                .or(login.awsSharedCredentialsFile(), "AWS_SHARED_CREDENTIALS_FILE")
                .or(() -> ProfileFileLocation.credentialsFileLocation().map(Path::toString))
                .ifPresent(file -> files.addFile(read(file, ProfileFile.Type.CREDENTIALS, "awsSharedCredentialsFile")));
        ProfileFileLocation.configurationFileLocation()
                .ifPresent(file ->
                        files.addFile(read(file.toString(), ProfileFile.Type.CONFIGURATION, "AWS_CONFIG_FILE")));
        return files.build();
    }

    private static ProfileFile read(String file, ProfileFile.Type type, String source) {
        var content = new ByteArrayInputStream(TextFiles.read(file, source).getBytes(UTF_8));
        return ProfileFile.builder().type(type).content(content).build();
    }

    private AwsCredentials assume(String role, AwsCredentials own) {
        try (StsClient sts = sts(StaticCredentialsProvider.create(own))) {
            return session(sts.assumeRole(request -> request.roleArn(role).roleSessionName(sessionName()))
                    .credentials());
        }
    }

    private AwsCredentials webIdentity(String file) {
        String role = environment
                .or(login.awsRoleArn(), "AWS_ROLE_ARN")
                .orElseThrow(() -> new ProviderException(
                        "authLoginAws.awsWebIdentityTokenFile needs awsRoleArn (or AWS_ROLE_ARN)"));
        String token =
                redactor.add(TextFiles.read(file, "awsWebIdentityTokenFile").strip());
        try (StsClient sts = sts(AnonymousCredentialsProvider.create())) {
            return session(sts.assumeRoleWithWebIdentity(request ->
                            request.roleArn(role).roleSessionName(sessionName()).webIdentityToken(token))
                    .credentials());
        }
    }

    private String sessionName() {
        return environment
                .or(login.awsRoleSessionName(), "AWS_ROLE_SESSION_NAME")
                .orElse("purlin");
    }

    private AwsCredentials session(Credentials issued) {
        return AwsSessionCredentials.create(
                issued.accessKeyId(), redactor.add(issued.secretAccessKey()), redactor.add(issued.sessionToken()));
    }

    private StsClient sts(AwsCredentialsProvider credentials) {
        return StsClient.builder()
                .httpClientBuilder(UrlConnectionHttpClient.builder())
                .region(Region.of(endpoints.region()))
                .endpointOverride(endpoints.sts())
                .credentialsProvider(credentials)
                .build();
    }

    private boolean anySet(Optional<String> one, Optional<String> other) {
        return environment.or(one).isPresent() || environment.or(other).isPresent();
    }
}
