package dev.purlin.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.kit.rpc.Structs;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pulumirpc.Provider.CheckRequest;
import pulumirpc.Provider.ConfigureRequest;
import pulumirpc.Provider.ConfigureResponse;
import pulumirpc.Provider.DiffRequest;
import pulumirpc.Provider.DiffResponse;
import pulumirpc.Provider.ProviderHandshakeRequest;
import pulumirpc.Provider.ProviderHandshakeResponse;

class ConfigurationTest {
    private static final String LOGIN = Props.quote("{\"user\":\"u\",\"password\":\"p\"}");

    private final Toys toys = new Toys();
    private final Plugin plugin = new Plugin(toys, Map.of());

    @AfterEach
    void stop() {
        plugin.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{loud: true, login: {user: 'u', password: 'p'}}",
                "{loud: 'true', login: @}",
                "{loud: {$secret: 'true'}, login: {$secret: @}, version: '1.0.0'}"
            })
    void settingsComeAsValuesOrAsJsonStrings(String config) {
        Plugin.start(toys, config.replace("@", LOGIN), Map.of()).close();

        assertThat(toys.config)
                .isEqualTo(new Toys.Config(
                        Optional.empty(), Optional.empty(), Optional.of(true), Optional.of(new Toys.Login("u", "p"))));
    }

    @Test
    void theCheckEchoesSettingsToleratesUnknownsAndHidesCredentials() {
        String config = "{version: '1.0.0', pluginDownloadURL: 'u', loud: '$unknown', login: %s}";

        var response = plugin.rpc()
                .checkConfig(CheckRequest.newBuilder()
                        .setNews(Structs.of(Props.of(config.formatted(LOGIN))))
                        .build());

        assertThat(response.getFailuresList()).isEmpty();
        assertThat(Structs.toValue(response.getInputs()))
                .isEqualTo(Props.of(config.formatted("{$secret: " + LOGIN + "}")));
        assertThatThrownBy(() -> Plugin.start(toys, "{laud: 'true', login: 'nonsense'}", Map.of()))
                .hasMessageContainingAll("did you mean loud?", "login must be an object");
    }

    @Test
    void aChangedSettingNeverReplaces() {
        DiffResponse diff = plugin.rpc()
                .diffConfig(DiffRequest.newBuilder()
                        .setOlds(Structs.of(Props.of("{loud: 'true', onConflict: 'fail', version: '1.0.0'}")))
                        .setNews(Structs.of(Props.of("{loud: true, onConflict: 'overwrite', version: '1.1.0'}")))
                        .build());

        assertThat(diff.getDiffsList()).containsExactly("onConflict", "version");
        assertThat(diff.getReplacesList()).isEmpty();
    }

    @Test
    void theHandshakeAndConfigureAgree() {
        ProviderHandshakeResponse handshake = plugin.rpc().handshake(ProviderHandshakeRequest.getDefaultInstance());
        ConfigureResponse configured = plugin.rpc().configure(ConfigureRequest.getDefaultInstance());

        assertThat(List.of(
                        handshake.getAcceptSecrets(),
                        handshake.getAcceptResources(),
                        handshake.getSupportsAutonamingConfiguration()))
                .containsExactly(
                        configured.getAcceptSecrets(),
                        configured.getAcceptResources(),
                        configured.getSupportsAutonamingConfiguration());
        assertThat(configured.getSupportsPreview()).isTrue();
    }
}
