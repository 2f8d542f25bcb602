import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import net.sf.saxon.s9api.*;

/** Reads a line of texts, then a pattern a line, all in Base64. Prints each pattern's verdicts as a line of digits. */
public class JudgePatterns {
    static String decoded(String text) {
        return new String(Base64.getDecoder().decode(text), StandardCharsets.UTF_8);
    }

    public static void main(String[] arguments) throws Exception {
        boolean bySaxon = arguments[0].equals("saxon");
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        List<String> texts = Arrays.stream(input.readLine().split(",", -1)).map(JudgePatterns::decoded).toList();
        XPathCompiler compiler = new Processor(false).newXPathCompiler();
        compiler.declareVariable(new QName("text"));
        for (String line; (line = input.readLine()) != null; ) {
            StringBuilder verdicts = new StringBuilder();
            try {
                Pattern pattern = Pattern.compile(decoded(line));
                // As a literal, the pattern is compiled once.
                XPathSelector xpath = compiler.compile("matches($text, '" + decoded(line).replace("'", "''") + "')").load();
                for (String text : texts) {
                    xpath.setVariable(new QName("text"), new XdmAtomicValue(text));
                    verdicts.append((bySaxon ? xpath.effectiveBooleanValue() : pattern.matcher(text).find()) ? 1 : 0);
                }
            } catch (SaxonApiException | IllegalArgumentException error) {
                verdicts.setLength(0);
            }
            System.out.println(verdicts);
        }
    }
}
