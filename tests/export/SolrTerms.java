import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/** Prints the terms of standard input under the Solr field type of docs/search.md. */
public class SolrTerms {
    public static void main(String[] arguments) throws Exception {
        var dictionary = Path.of(arguments[0]);
        var analyzer = CustomAnalyzer.builder(dictionary.getParent())
            .withTokenizer("standard")
            .addTokenFilter("lowercase")
            .addTokenFilter("stemmerOverride", "dictionary", dictionary.getFileName().toString())
            .build();
        var stream = analyzer.tokenStream("", new String(System.in.readAllBytes(), StandardCharsets.UTF_8));
        var term = stream.addAttribute(CharTermAttribute.class);
        for (stream.reset(); stream.incrementToken(); ) {
            System.out.write((term + "\n").getBytes(StandardCharsets.UTF_8));
        }
    }
}
