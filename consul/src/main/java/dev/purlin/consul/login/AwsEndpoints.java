package dev.purlin.consul.login;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.provider.Environment;
import java.net.URI;
import java.net.URISyntaxException;

/** Where STS and IAM are, and the region that a request to each is signed for. */
record AwsEndpoints(String region, URI sts, String iamRegion, URI iam) {
    static AwsEndpoints of(AwsLogin login, Environment environment) {
        String region = environment
                .or(login.awsRegion(), "AWS_REGION", "AWS_DEFAULT_REGION")
                .orElse("us-east-1");
        if (!region.matches("[a-z0-9-]+")) {
            throw new ProviderException("authLoginAws.awsRegion (or AWS_REGION) must be a region, such as eu-west-1");
        }
        // IAM has one endpoint in each of AWS's partitions.
        String domain = "amazonaws.com";
        String iamHost = "iam.";
        String iamRegion = "us-east-1";
        if (region.startsWith("cn-")) {
            domain = "amazonaws.com.cn";
            iamHost = "iam.cn-north-1.";
            iamRegion = "cn-north-1";
        } else if (region.startsWith("us-gov-")) {
            iamHost = "iam.us-gov.";
            iamRegion = "us-gov-west-1";
        }
        return new AwsEndpoints(
                region,
                url("awsStsEndpoint", environment.or(login.awsStsEndpoint()).orElse("sts." + region + "." + domain)),
                iamRegion,
                url("awsIamEndpoint", environment.or(login.awsIamEndpoint()).orElse(iamHost + domain)));
    }

    private static URI url(String setting, String text) {
        String refusal = "authLoginAws." + setting + " must be an http or https URL";
        try {
            var url = new URI(text.contains("://") ? text : "https://" + text);
            if (url.getHost() == null || !url.getScheme().matches("https?")) {
                throw new ProviderException(refusal);
            }
            return url.getRawPath().isEmpty() ? url.resolve("/") : url;
        } catch (URISyntaxException e) {
            throw new ProviderException(refusal, e);
        }
    }
}
