package treeid.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import treeid.support.InputException;

class MasterUrlTest {
    @ParameterizedTest
    @ValueSource(strings = {"local", "local[2]", "local[*]", "spark://127.0.0.1:7077,127.0.0.1:7078"})
    void knowsThisMachine(String text) {
        assertThat(MasterUrl.parse(text).onThisMachine()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "local[0]", "127.0.0.1:7077", "spark://127.0.0.1", "spark://127.0.0.1:70777"})
    void refusesMalformedMasters(String text) {
        assertThatThrownBy(() -> MasterUrl.parse(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("spark://HOST:PORT");
    }

    @ParameterizedTest
    @ValueSource(strings = {"yarn", "k8s://https://127.0.0.1:6443"})
    void passesOnTheMastersOfSparkSubmit(String text) {
        assertThat(MasterUrl.parse(text)).isEqualTo(new MasterUrl(text, List.of()));
    }
}
