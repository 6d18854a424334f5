package dev.purlin.consul.login;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.text.Redactor;
import java.util.Map;
import java.util.Optional;

/** The settings of {@code authLoginAws}. */
public record AwsLogin(
        @Doc("The name of an auth method of type `aws-iam`.")
        String authMethod,

        @Doc("The access key's ID. Also `AWS_ACCESS_KEY_ID`.")
        Optional<String> awsAccessKeyId,

        @Doc("The access key's secret. Also `AWS_SECRET_ACCESS_KEY`.") @Secret
        Optional<String> awsSecretAccessKey,

        @Doc("The session token of a temporary access key. Also `AWS_SESSION_TOKEN`.") @Secret
        Optional<String> awsSessionToken,

        @Doc("The profile to take credentials from. Also `AWS_PROFILE`.")
        Optional<String> awsProfile,

        @Doc("The file that holds the profiles. Also `AWS_SHARED_CREDENTIALS_FILE`.")
        Optional<String> awsSharedCredentialsFile,

        @Doc("A file with an OpenID Connect token to assume the role with. Also `AWS_WEB_IDENTITY_TOKEN_FILE`.")
        Optional<String> awsWebIdentityTokenFile,

        @Doc("A role to assume before logging in. With a web identity, also `AWS_ROLE_ARN`.")
        Optional<String> awsRoleArn,

        @Doc("The name of the role's session. Also `AWS_ROLE_SESSION_NAME`.")
        Optional<String> awsRoleSessionName,

        @Doc("The region of STS. Also `AWS_REGION` or `AWS_DEFAULT_REGION`; by default `us-east-1`.")
        Optional<String> awsRegion,

        @Doc("The URL of STS; by default the region's.") Optional<String> awsStsEndpoint,

        @Doc("The URL of IAM; by default the one that serves the region.")
        Optional<String> awsIamEndpoint,

        @Doc("The auth method's `ServerIDHeaderValue`, which ties the signature to one Consul cluster.")
        Optional<String> serverIdHeaderValue,

        @Doc("Labels that Consul adds to the new token's description.")
        Map<String, String> meta,

        @Doc("The auth method's namespace (Enterprise). Also `CONSUL_NAMESPACE`.")
        Optional<String> namespace,

        @Doc("The auth method's admin partition (Enterprise); by default the provider's.")
        Optional<String> partition) {
    /** The AWS SDK is loaded only here, and not at all if the environment has a finished proof. */
    public String bearer(Environment environment, Redactor redactor) {
        return environment.first("CONSUL_LOGIN_BEARER_TOKEN").orElseGet(() -> AwsProof.of(this, environment, redactor));
    }
}
