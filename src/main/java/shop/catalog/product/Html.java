package shop.catalog.product;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import org.apache.lucene.analysis.charfilter.HTMLStripCharFilter;

/** Reads the HTML that shops put in a product's text. */
public final class Html {

    private Html() {}

    /** Without tags, and with entities decoded. */
    public static String toText(String html) {
        if (html.indexOf('<') < 0 && html.indexOf('&') < 0) {
            return html;
        }
        try (Reader stripped = new HTMLStripCharFilter(new StringReader(html))) {
            StringWriter text = new StringWriter(html.length());
            stripped.transferTo(text);
            return text.toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
