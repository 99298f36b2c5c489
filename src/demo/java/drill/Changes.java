package drill;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** All that a drill changes on the demo. Its lock keeps Ctrl-C from coming between a change and the note to undo it. */
final class Changes implements AutoCloseable {

    private final Demo demo;
    private Runnable undo = () -> {};
    private boolean ended;

    Changes(Demo demo) {
        this.demo = demo;
    }

    /** Undoes the last patch, and applies this one. An operator's own values of its fields come back with the next. */
    synchronized void override(String cache, ObjectNode patch) {
        requireRunning();
        undo.run();
        JsonNode before = demo.get("/admin/caches/" + cache);
        ObjectNode found = patch.objectNode();
        patch.fieldNames().forEachRemaining(field -> {
            JsonNode value = before.path("policy").path(field);
            found.set(field, value.equals(before.path("configured").path(field)) ? found.nullNode() : value);
        });
        undo = () -> apply(cache, found);
        apply(cache, patch);
    }

    synchronized void flush(String cache) {
        requireRunning();
        demo.call("POST", "/admin/caches/" + cache + "/flush", "");
    }

    /** Leaves the policies as they were found. */
    @Override
    public synchronized void close() {
        if (ended) {
            return;
        }
        ended = true;
        try {
            undo.run();
        } catch (IllegalStateException failure) {
            System.err.println("error: " + failure.getMessage());
            System.err.println("A defence may still be off. The console lists the overrides, and can undo them.");
        }
    }

    private void apply(String cache, ObjectNode patch) {
        demo.call("PATCH", "/admin/caches/" + cache + "/policy", patch.toString());
        if (patch.has("l2Ttl")) {
            // A new TTL applies only to new copies.
            demo.call("POST", "/admin/caches/" + cache + "/flush", "");
        }
    }

    private void requireRunning() {
        if (ended) {
            throw new IllegalStateException("the drill was stopped.");
        }
    }
}
