package shop.catalog.product.transfer.csv;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;

/** Fails once a single row has taken too much text, so that an unclosed quote cannot pull a file into memory. */
final class RowLimit extends FilterReader {

    /** The most that one character takes in an exported cell, as a JSON escape. */
    private static final int ESCAPE = 6;

    /** Room for a product with every field at its limit, so that its export can be imported. */
    static final int MAX_CHARACTERS = ESCAPE * 1024 * 1024;

    /** The readers above this one fill their buffers ahead of the row. */
    private static final int READ_AHEAD = ESCAPE * 32 * 1024;

    private int taken;
    private char last;

    RowLimit(Reader in) {
        super(in);
    }

    void startRow() {
        taken = 0;
    }

    /** Whether the text that has been read so far ends a line. */
    boolean atLineEnd() {
        return last == '\n' || last == '\r';
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        if (taken > MAX_CHARACTERS + READ_AHEAD) {
            throw new Exceeded();
        }
        int count = super.read(buffer, offset, length);
        for (int i = offset; i < offset + count; i++) {
            // A separator counts for more, since it may begin a cell, which takes far more memory than a character.
            taken += buffer[i] == ',' || buffer[i] == ';' || buffer[i] == '\t' ? ESCAPE : 1;
            last = buffer[i];
        }
        return count;
    }

    static final class Exceeded extends IOException {}
}
