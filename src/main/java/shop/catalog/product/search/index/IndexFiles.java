package shop.catalog.product.search.index;

import cacheguard.Service;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TieredMergePolicy;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.Weight;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.NRTCachingDirectory;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOUtils;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** A Lucene index in a folder of its own, which goes when it is closed. Nothing is committed. For one thread. */
final class IndexFiles implements Closeable {

    /** What the index holds of a product, to compare it with the database. */
    record Held(long id, long content, @Nullable String category, Offer offer) {}

    private static final Logger LOG = Logger.getLogger(IndexFiles.class);
    private static final String PREFIX = Service.NAME + "-index-";
    private static final int SEGMENT_DOCUMENTS = 200_000;

    /** Every list visits every segment, so they are kept few. */
    private static final int SEGMENTS_PER_TIER = 3;

    private static final int SEGMENTS_PER_TIER_IN_BULK = 10;

    private final Path folder;
    private final NRTCachingDirectory directory;
    /** A merge doubles its columns, so segments are kept small. */
    private final TieredMergePolicy merges =
            new TieredMergePolicy().setFloorSegmentMB(0.1).setMaxMergedSegmentMB(32);

    private final IndexWriter writer;
    private DirectoryReader reader;
    private long writtenSinceBulk;

    private IndexFiles(Path folder) throws IOException {
        this.folder = folder;
        // A change makes a tiny segment, which is merged away before it would be worth a file.
        this.directory = new NRTCachingDirectory(FSDirectory.open(folder), 0.25, 2);
        merges.setNoCFSRatio(0);
        this.writer = new IndexWriter(
                directory,
                new IndexWriterConfig()
                        .setMergePolicy(merges)
                        .setMergedSegmentWarmer(Columns::of)
                        .setMaxFullFlushMergeWaitMillis(0)
                        .setUseCompoundFile(false)
                        .setCommitOnClose(false));
        this.reader = DirectoryReader.open(writer);
    }

    static IndexFiles create(Path parent) throws IOException {
        removeAbandoned(Files.createDirectories(parent));
        Path folder = Files.createTempDirectory(parent, PREFIX);
        try {
            return new IndexFiles(folder);
        } catch (IOException e) {
            IOUtils.rm(folder);
            throw e;
        }
    }

    void put(long id, Document document) throws IOException {
        writer.updateDocument(new Term(Fields.KEY, Fields.key(id)), document);
        writtenSinceBulk++;
    }

    /** Sets doc values, and analyses no text. */
    void update(long id, List<Field> values) throws IOException {
        writer.updateDocValues(new Term(Fields.KEY, Fields.key(id)), values.toArray(Field[]::new));
    }

    void remove(long id) throws IOException {
        writer.deleteDocuments(new Term(Fields.KEY, Fields.key(id)));
    }

    /** Makes all that was written readable. The reader is closed by the next call, unless somebody holds it. */
    DirectoryReader reopen() throws IOException {
        DirectoryReader newer = DirectoryReader.openIfChanged(reader, writer);
        if (newer != null) {
            reader.decRef();
            reader = newer;
        }
        return reader;
    }

    /** Whether a write or a merge has happened since the last {@link #reopen}. */
    boolean changed() throws IOException {
        return !reader.isCurrent();
    }

    /** Puts off most merges, which would take the CPU from the many writes that follow. */
    void beginBulk() {
        merges.setSegmentsPerTier(SEGMENTS_PER_TIER_IN_BULK);
    }

    /** Merges in the background, also what the merge policy alone would leave apart. */
    void endBulk() throws IOException {
        merges.setSegmentsPerTier(SEGMENTS_PER_TIER);
        int documents = writer.getDocStats().numDocs;
        // Only if much has been written since the last scan ended.
        if (writtenSinceBulk > documents / 10) {
            writer.forceMerge(1 + documents / SEGMENT_DOCUMENTS, false);
        }
        writtenSinceBulk = 0;
    }

    /** Finds products as of the last {@link #reopen}. */
    List<Held> find(Query query, int limit) throws IOException {
        IndexSearcher searcher = new IndexSearcher(reader);
        searcher.setQueryCache(null);
        Weight weight = searcher.createWeight(searcher.rewrite(query), ScoreMode.COMPLETE_NO_SCORES, 1);
        List<Held> found = new ArrayList<>();
        for (LeafReaderContext leaf : reader.leaves()) {
            Scorer scorer = weight.scorer(leaf);
            if (scorer == null) {
                continue;
            }
            Bits live = leaf.reader().getLiveDocs();
            NumericDocValues id = DocValues.getNumeric(leaf.reader(), Fields.ID);
            NumericDocValues version = DocValues.getNumeric(leaf.reader(), Fields.VERSION);
            NumericDocValues offer = DocValues.getNumeric(leaf.reader(), Fields.OFFER);
            BinaryDocValues markets = DocValues.getBinary(leaf.reader(), Fields.MARKETS);
            NumericDocValues content = DocValues.getNumeric(leaf.reader(), Fields.CONTENT);
            SortedDocValues scope = DocValues.getSorted(leaf.reader(), Fields.SCOPE);
            DocIdSetIterator docs = scorer.iterator();
            while (found.size() < limit && docs.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                int doc = docs.docID();
                if (live == null || live.get(doc)) {
                    long summary = Columns.number(offer, doc);
                    boolean hasMarkets = (summary & Offer.HAS_MARKETS) != 0 && markets.advanceExact(doc);
                    found.add(new Held(
                            Columns.number(id, doc),
                            Columns.number(content, doc),
                            scope.advanceExact(doc)
                                    ? scope.lookupOrd(scope.ordValue()).utf8ToString()
                                    : null,
                            new Offer(
                                    Columns.number(version, doc),
                                    summary,
                                    hasMarkets ? BytesRef.deepCopyOf(markets.binaryValue()) : new BytesRef())));
                }
            }
        }
        return found;
    }

    /** Throws if a file is damaged or gone, or a merge has failed. */
    void verify() throws IOException {
        if (writer.getTragicException() != null) {
            throw new IOException(writer.getTragicException());
        }
        Files.size(folder.resolve(IndexWriter.WRITE_LOCK_NAME));
        for (LeafReaderContext leaf : reader.leaves()) {
            leaf.reader().checkIntegrity();
        }
    }

    long bytes() {
        try (Stream<Path> files = Files.list(folder)) {
            return files.mapToLong(file -> file.toFile().length()).sum();
        } catch (IOException | UncheckedIOException gone) {
            return 0;
        }
    }

    @Override
    public void close() throws IOException {
        IOUtils.closeWhileHandlingException(reader::decRef, writer::rollback);
        // Not the cache in front of it, which would first write its files out.
        IOUtils.closeWhileHandlingException(directory.getDelegate());
        IOUtils.rm(folder);
    }

    /** A process that was killed has left its folder, but not its lock. */
    private static void removeAbandoned(Path parent) throws IOException {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent, PREFIX + "*")) {
            for (Path folder : folders) {
                if (!Files.isSymbolicLink(folder) && Files.exists(folder.resolve(IndexWriter.WRITE_LOCK_NAME))) {
                    try (Directory directory = FSDirectory.open(folder)) {
                        directory.obtainLock(IndexWriter.WRITE_LOCK_NAME).close();
                        IOUtils.rm(folder);
                    } catch (IOException inUse) {
                        LOG.debugf("Leaving %s: %s", folder, inUse.getMessage());
                    }
                }
            }
        }
    }
}
