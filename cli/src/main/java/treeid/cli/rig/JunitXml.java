package treeid.cli.rig;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import treeid.serial.check.CheckResult;
import treeid.serial.check.CheckResult.Verdict;
import treeid.support.Words;

/** Results in the form that CI servers read. A fault of the link is a test case of its own, with an error. */
final class JunitXml {
    private JunitXml() {}

    static void write(List<CheckResult> results, Optional<String> fault, Writer out) throws IOException {
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
            int errors = fault.isPresent() ? 1 : 0;
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", "treeid rig check");
            xml.writeAttribute("tests", String.valueOf(results.size() + errors));
            xml.writeAttribute("errors", String.valueOf(errors));
            xml.writeAttribute("failures", count(results, Verdict.FAILED));
            xml.writeAttribute("skipped", count(results, Verdict.SKIPPED));
            for (CheckResult result : results) {
                String mark = switch (result.verdict()) {
                    case PASSED -> "";
                    case FAILED -> "failure";
                    case SKIPPED -> "skipped";
                };
                StringJoiner message = new StringJoiner("; ").add(result.rule() + ": " + result.detail());
                result.evidence()
                        .flatMap(CheckResult.Evidence::episode)
                        .ifPresent(steps -> message.add("episode: " + steps));
                result.hint().ifPresent(message::add);
                testCase(xml, result.name(), mark, message.toString());
            }
            if (fault.isPresent()) testCase(xml, "link", "error", fault.get());
            xml.writeEndDocument();
            xml.flush();
            out.write('\n');
        } catch (XMLStreamException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static String count(List<CheckResult> results, Verdict verdict) {
        return String.valueOf(
                results.stream().filter(result -> result.verdict() == verdict).count());
    }

    private static void testCase(XMLStreamWriter xml, String name, String mark, String message)
            throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", "rig");
        xml.writeAttribute("name", name);
        if (!mark.isEmpty()) {
            // Some servers show only the attribute, and others only the body.
            String text = Words.printable(message);
            xml.writeStartElement(mark);
            xml.writeAttribute("message", text);
            xml.writeCharacters(text);
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }
}
