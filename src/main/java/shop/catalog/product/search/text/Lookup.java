package shop.catalog.product.search.text;

import java.io.IOException;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;
import org.apache.lucene.util.automaton.CompiledAutomaton;

/**
 * One way in which a word of a query can match. It visits every term that fits: Lucene's own fuzzy query keeps the best
 * fifty, and which those are differs from one instance's index to the next.
 */
sealed interface Lookup {

    /** Gets each term's documents, deleted ones too, until it returns true. */
    interface Visitor {
        boolean visit(PostingsEnum postings, Grades grades) throws IOException;
    }

    /** Returns whether the visitor ended it. */
    boolean find(LeafReader segment, Visitor visitor) throws IOException;

    /** The grade that a term earns in each place. */
    record Grades(Grade name, Grade detail, Grade description) {

        static final Grades EXACT = new Grades(Grade.EXACT, Grade.EXACT, Grade.EXACT);
        static final Grades WORD = new Grades(Grade.NAME_WORD, Grade.DETAIL, Grade.DESCRIPTION);
        static final Grades BEGINNING = new Grades(Grade.NAME_BEGINNING, Grade.DETAIL, Grade.DESCRIPTION);
        static final Grades FORM = new Grades(Grade.FORM_IN_NAME_OR_DETAIL, Grade.FORM_IN_NAME_OR_DETAIL, Grade.FORM);
        static final Grades TYPO = new Grades(Grade.TYPO_IN_NAME, Grade.TYPO, Grade.TYPO);
    }

    /** This very term. */
    record Whole(TextField field, BytesRef term, Grades grades) implements Lookup {

        @Override
        public boolean find(LeafReader segment, Visitor visitor) throws IOException {
            TermsEnum terms = Terms.getTerms(segment, field.name()).iterator();
            return terms.seekExact(term) && visitor.visit(terms.postings(null), grades);
        }
    }

    /** This term, and the longer ones that begin with it. */
    record Beginning(TextField field, BytesRef prefix, Grades longer) implements Lookup {

        @Override
        public boolean find(LeafReader segment, Visitor visitor) throws IOException {
            TermsEnum terms = Terms.getTerms(segment, field.name()).iterator();
            PostingsEnum postings = null;
            BytesRef term = terms.seekCeil(prefix) == TermsEnum.SeekStatus.END ? null : terms.term();
            for (; term != null && StringHelper.startsWith(term, prefix); term = terms.next()) {
                postings = terms.postings(postings);
                if (visitor.visit(postings, term.length == prefix.length ? Grades.WORD : longer)) {
                    return true;
                }
            }
            return false;
        }
    }

    /** The terms with one letter more, fewer or different, or with two neighbours swapped. */
    record Typo(TextField field, CompiledAutomaton near) implements Lookup {

        static final int SHORTEST = 4;

        /** The shortest words keep their first letter, or hats would find mats. */
        static CompiledAutomaton near(String word) {
            return FuzzyQuery.getFuzzyAutomaton(word, 1, word.length() > SHORTEST ? 0 : 1, true);
        }

        @Override
        public boolean find(LeafReader segment, Visitor visitor) throws IOException {
            TermsEnum terms = near.getTermsEnum(Terms.getTerms(segment, field.name()));
            while (terms.next() != null) {
                if (visitor.visit(terms.postings(null), Grades.TYPO)) {
                    return true;
                }
            }
            return false;
        }
    }
}
