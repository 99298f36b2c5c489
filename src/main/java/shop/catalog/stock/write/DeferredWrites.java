package shop.catalog.stock.write;

/** Changes that a transaction has decided and keeps back, so that they can share a statement. */
public interface DeferredWrites {

    /** Sends them, before the commit or before a statement that counts on them. */
    void flush();
}
