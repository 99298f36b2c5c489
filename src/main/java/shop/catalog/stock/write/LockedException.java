package shop.catalog.stock.write;

/** Says that a write needs a row which another transaction has locked. It has changed nothing, and will run again. */
public final class LockedException extends RuntimeException {

    public LockedException() {
        super(null, null, false, false);
    }
}
