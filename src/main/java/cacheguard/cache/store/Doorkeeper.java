package cacheguard.cache.store;

import java.util.concurrent.atomic.AtomicIntegerArray;

/** Remembers roughly which keys came by lately, in constant memory. A wrong guess only costs a little speed. */
public final class Doorkeeper {

    private static final int SLOT_BITS = 15;
    private static final int GOLDEN_RATIO = 0x9E3779B9;

    private final AtomicIntegerArray hashes = new AtomicIntegerArray(1 << SLOT_BITS);

    /** Notes the key, and tells whether it was here before. */
    public boolean recognises(String key) {
        int hash = key.hashCode() * GOLDEN_RATIO;
        return hashes.getAndSet(hash >>> (Integer.SIZE - SLOT_BITS), hash) == hash;
    }
}
