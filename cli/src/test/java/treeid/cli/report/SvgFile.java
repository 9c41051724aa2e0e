package treeid.cli.report;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;

/** A picture, read back by an XML parser. */
public record SvgFile(Document document) {
    public static SvgFile read(Path file) throws IOException {
        return parse(Files.readString(file));
    }

    static SvgFile of(Plot plot) {
        return parse(Svg.file(Drawing.forFile(plot, List.of())));
    }

    private static SvgFile parse(String xml) {
        try {
            return new SvgFile(DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .parse(new InputSource(new StringReader(xml))));
        } catch (IOException | ParserConfigurationException | SAXException e) {
            throw new AssertionError(e);
        }
    }

    List<Element> all(String tag) {
        NodeList nodes = document.getElementsByTagName(tag);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> (Element) nodes.item(i))
                .toList();
    }

    public List<Element> all(String tag, String attribute, String value) {
        return all(tag).stream()
                .filter(element -> element.getAttribute(attribute).equals(value))
                .toList();
    }

    public List<String> texts() {
        return all("text").stream().map(Element::getTextContent).toList();
    }

    /** All text, with wrapped lines joined again. */
    public String prose() {
        return String.join(" ", texts());
    }
}
