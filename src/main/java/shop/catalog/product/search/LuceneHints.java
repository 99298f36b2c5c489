package shop.catalog.product.search;

import io.quarkus.runtime.annotations.RegisterForReflection;
import org.apache.lucene.analysis.tokenattributes.BytesTermAttributeImpl;
import org.apache.lucene.analysis.tokenattributes.CharTermAttributeImpl;
import org.apache.lucene.analysis.tokenattributes.PackedTokenAttributeImpl;

/**
 * What Lucene reaches by reflection in a native image: the classes of its token attributes. It finds its codecs in
 * static initialisers, which run during the build. {@code NativeImageIT} names any class that is missing here.
 */
@RegisterForReflection(
        targets = {BytesTermAttributeImpl.class, CharTermAttributeImpl.class, PackedTokenAttributeImpl.class})
final class LuceneHints {

    private LuceneHints() {}
}
