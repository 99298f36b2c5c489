package cacheguard.redis;

import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.List;

/** Turns calls into commands, in their order, and the commands' replies into one for each call. */
final class Pipeline {

    /** What one caller adds to a trip. */
    sealed interface Call {

        record Plain(Request request) implements Call {}

        record ForKey(KeyScript script, List<String> keys, List<byte[]> arguments) implements Call {}
    }

    private final List<Request> requests = new ArrayList<>();
    /** For each request, whether its reply is a list of replies. */
    private final List<Boolean> merged = new ArrayList<>();

    /** Neighbours that call the same script become one command, unless their keys may lie on different nodes. */
    Pipeline(List<Call> calls, boolean clustered) {
        List<Call.ForKey> run = new ArrayList<>();
        for (Call call : calls) {
            if (call instanceof Call.ForKey forKey) {
                if (clustered || (!run.isEmpty() && run.get(0).script() != forKey.script())) {
                    end(run);
                }
                run.add(forKey);
            } else if (call instanceof Call.Plain plain) {
                end(run);
                requests.add(plain.request());
                merged.add(false);
            }
        }
        end(run);
    }

    List<Request> requests() {
        return requests;
    }

    List<Response> split(List<Response> replies) {
        List<Response> each = new ArrayList<>();
        for (int i = 0; i < replies.size(); i++) {
            if (merged.get(i)) {
                replies.get(i).forEach(each::add);
            } else {
                each.add(replies.get(i));
            }
        }
        return each;
    }

    private void end(List<Call.ForKey> run) {
        if (!run.isEmpty()) {
            requests.add(run.get(0).script().request(run));
            merged.add(true);
            run.clear();
        }
    }
}
