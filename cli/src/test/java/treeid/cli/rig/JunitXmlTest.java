package treeid.cli.rig;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.io.StringWriter;
import java.util.List;
import java.util.Optional;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;

class JunitXmlTest {
    @Test
    void anErrorHasAMessageAndABody() throws Exception {
        StringWriter out = new StringWriter();
        JunitXml.write(List.of(), Optional.of("<the port> ]]> & more"), out);
        Element suite = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(out.toString())))
                .getDocumentElement();
        Element error = (Element) suite.getElementsByTagName("error").item(0);
        assertThat(error.getTextContent()).isEqualTo("<the port> ]]> & more").isEqualTo(error.getAttribute("message"));
    }
}
