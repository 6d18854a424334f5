package dev.purlin.consul.client;

import dev.purlin.consul.login.AwsLogin;
import dev.purlin.consul.login.JwtLogin;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.provider.Provider;
import java.util.List;
import java.util.Optional;

@Doc("Where Consul is and how to log in to it.")
public record ConsulSettings(
        @Doc(
                "The agent, as `host:port` or as an `http://`, `https://` or `unix://` URL. A URL may end in a path prefix."
                        + " Also `CONSUL_ADDRESS` or `CONSUL_HTTP_ADDR`; by default `localhost:8500`.")
        Optional<String> address,

        @Doc(
                "The protocol, unless the address starts with `https://`. Also `CONSUL_SCHEME`, `CONSUL_HTTP_SCHEME` or `CONSUL_HTTP_SSL`.")
        @OneOf({"http", "https"})
        Optional<String> scheme,

        @Doc("The ACL token. Also `CONSUL_TOKEN`, `CONSUL_HTTP_TOKEN` or a file named by `CONSUL_HTTP_TOKEN_FILE`.")
        @Secret
        Optional<String> token,

        @Doc("Logs in with a JSON Web Token; the token from that is used instead of `token`.")
        Optional<JwtLogin> authJwt,

        @Doc("Logs in with an AWS identity; this wins over `authJwt` and `token`.")
        Optional<AwsLogin> authLoginAws,

        @Doc("Basic authentication, as `user` or `user:password`. Also `CONSUL_HTTP_AUTH`.") @Secret
        Optional<String> httpAuth,

        @Doc("Headers added to every request.") @Secret List<Header> headers,

        @Doc("A PEM file of authorities to trust. Also `CONSUL_CA_FILE` or `CONSUL_CACERT`.")
        Optional<String> caFile,

        @Doc("The authorities to trust, as PEM text.") Optional<String> caPem,

        @Doc("A folder of PEM files of authorities to trust. Also `CONSUL_CAPATH`.")
        Optional<String> caPath,

        @Doc("A PEM file with the client certificate. Also `CONSUL_CERT_FILE` or `CONSUL_CLIENT_CERT`.")
        Optional<String> certFile,

        @Doc("The client certificate, as PEM text.") Optional<String> certPem,

        @Doc("A PEM file with the client certificate's key. Also `CONSUL_KEY_FILE` or `CONSUL_CLIENT_KEY`.")
        Optional<String> keyFile,

        @Doc("The client certificate's key, as PEM text.") @Secret
        Optional<String> keyPem,

        @Doc("Accepts any server certificate. Also `CONSUL_HTTP_SSL_VERIFY=false`.")
        Optional<Boolean> insecureHttps,

        @Doc("The datacenter of resources that name none; by default the agent's own.")
        Optional<String> datacenter,

        @Doc("The namespace of resources that name none (Enterprise). Also `CONSUL_NAMESPACE`.")
        Optional<String> namespace,

        @Doc("The admin partition of resources that name none (Enterprise). Also `CONSUL_PARTITION`.")
        Optional<String> partition,

        @Doc(ON_CONFLICT) @OneOf({"fail", "overwrite"}) Optional<String> onConflict,

        @Doc(PREFLIGHT) @OneOf({"warn", "fail", "off"}) Optional<String> preflight)
        implements Provider.Settings, Checked {
    public record Header(
            @Doc("The header's name.") String name,
            @Doc("The header's value.") String value) {}

    boolean logsIn() {
        return authJwt.isPresent() || authLoginAws.isPresent();
    }

    @Override
    public void check(Problems problems) {
        problems.atMostOne("caFile", "caPem");
        problems.atMostOne("certFile", "certPem");
        problems.atMostOne("keyFile", "keyPem");
    }
}
