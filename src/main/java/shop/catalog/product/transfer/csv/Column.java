package shop.catalog.product.transfer.csv;

/** A column that a format reads. If the file lacks it, all its cells are blank and it keeps its usual name. */
public record Column(String name, int index) {

    private static final int ABSENT = -1;

    public static Column absent(String name) {
        return new Column(name, ABSENT);
    }

    public boolean present() {
        return index != ABSENT;
    }

    /** This column if the file has it, otherwise the other. */
    public Column or(Column other) {
        return present() || !other.present() ? this : other;
    }
}
