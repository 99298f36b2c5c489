package shop.catalog.product.search.text;

import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.TermFrequencyAttribute;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.index.IndexOptions;
import org.jspecify.annotations.Nullable;

/** The fields of a document that a search reads. Each term comes with its {@link Place}. */
enum TextField {
    /** Words as they are written, which a query may begin. */
    WORDS,
    /**
     * The stems of those words, of their other spellings, of neighbours joined, and of the endings of compounds. One
     * that the product has as a word, in as good a place, is not repeated here, so a stem is looked up in both fields.
     */
    FORMS,
    /** The words of the SKU, kept apart so that no form and no typo leads to them. */
    SKU,
    /** The whole name and the whole SKU. */
    WHOLE;

    private static final FieldType TYPE = new FieldType();

    static {
        TYPE.setIndexOptions(IndexOptions.DOCS_AND_FREQS);
        TYPE.setOmitNorms(true);
        TYPE.freeze();
    }

    Field of(Map<String, Place> terms) {
        return new Field(name(), TYPE) {
            @Override
            public TokenStream tokenStream(@Nullable Analyzer unused, @Nullable TokenStream earlier) {
                Tokens tokens = earlier instanceof Tokens reused ? reused : new Tokens();
                tokens.terms = terms.entrySet().iterator();
                return tokens;
            }
        };
    }

    private static final class Tokens extends TokenStream {

        private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
        private final TermFrequencyAttribute frequency = addAttribute(TermFrequencyAttribute.class);
        private Iterator<Map.Entry<String, Place>> terms = Collections.emptyIterator();

        @Override
        public boolean incrementToken() {
            if (!terms.hasNext()) {
                return false;
            }
            Map.Entry<String, Place> next = terms.next();
            clearAttributes();
            term.append(next.getKey());
            frequency.setTermFrequency(next.getValue().frequency);
            return true;
        }
    }
}
