package cacheguard.consistency.history;

import cacheguard.consistency.history.ListedDomain.Listing;
import cacheguard.support.Call;
import cacheguard.support.Reply;
import java.time.Duration;
import java.time.LocalTime;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Sends the checker's requests, judges each answer and keeps the score. */
final class Referee {

    private static final Duration BACK_OFF = Duration.ofMillis(20);

    private final AtomicLong reads = new AtomicLong();
    private final AtomicLong staleReads = new AtomicLong();
    private final AtomicLong lists = new AtomicLong();
    private final AtomicLong markedLists = new AtomicLong();
    private final AtomicLong writes = new AtomicLong();
    private final AtomicLong failures = new AtomicLong();
    private final Queue<String> violations = new ConcurrentLinkedQueue<>();

    void read(Target target, CheckedDomain domain, KeyHistory history) {
        Call call = Call.get(domain.path(history.key()));
        Set<Symptom> excuses = target.excuses();
        int answered = history.answered();
        Reply reply = call.sendTo(target.instance());
        if (reply.status() != 200 && reply.status() != 404) {
            failed(target, excuses, call, reply);
            return;
        }
        reads.incrementAndGet();
        String value = reply.status() == 404 ? KeyHistory.ABSENT : domain.valueOf(reply.json());
        List<String> allowed = history.allowedSince(answered);
        if (reply.stale()) {
            staleReads.incrementAndGet();
            if (!target.shows(Symptom.STALE, excuses) || !history.everHeld().contains(value)) {
                violation("unexcused stale answer", target, call, reply);
            }
        } else if (!allowed.contains(value)) {
            violation("outdated read, not one of " + allowed, target, call, reply);
        }
    }

    void list(Target target, Listing listing, Duration lateness, KeyHistory history) {
        Call call = Call.get(listing.path().apply(history.key()));
        Set<Symptom> excuses = target.excuses();
        int answered = history.answeredBy(System.nanoTime() - lateness.toNanos());
        Reply reply = call.sendTo(target.instance());
        if (reply.status() != 200) {
            failed(target, excuses, call, reply);
            return;
        }
        lists.incrementAndGet();
        boolean marked = reply.stale() || reply.catchingUp();
        if (marked) {
            markedLists.incrementAndGet();
            if (!target.shows(reply.stale() ? Symptom.STALE : Symptom.CATCHING_UP, excuses)) {
                violation(reply.stale() ? "unexcused stale answer" : "unexcused catching up", target, call, reply);
            }
        }
        List<String> allowed = (marked ? history.everHeld() : history.allowedSince(answered))
                .stream()
                        .map(value -> value.equals(KeyHistory.ABSENT)
                                ? ListedDomain.NOTHING
                                : listing.expected().apply(value))
                        .toList();
        if (!allowed.contains(listing.seen().apply(reply.json()))) {
            violation("outdated list, not one of " + allowed, target, call, reply);
        }
    }

    Reply write(Target target, Call call) {
        Set<Symptom> excuses = target.excuses();
        Reply reply = call.sendTo(target.instance());
        if (reply.succeeded()) {
            writes.incrementAndGet();
            target.answeredWrite();
        } else {
            failed(target, excuses, call, reply);
        }
        return reply;
    }

    long reads() {
        return reads.get();
    }

    long staleReads() {
        return staleReads.get();
    }

    long markedLists() {
        return markedLists.get();
    }

    void assertNoViolation() {
        if (!violations.isEmpty()) {
            List<String> first = violations.stream().limit(10).toList();
            throw new AssertionError(this + ", starting with:\n" + String.join("\n", first));
        }
    }

    @Override
    public String toString() {
        return "%s reads (%s stale), %s lists (%s stale or catching up), %s writes, %s failed requests, %s violations"
                .formatted(reads, staleReads, lists, markedLists, writes, failures, violations.size());
    }

    private void failed(Target target, Set<Symptom> excuses, Call call, Reply reply) {
        failures.incrementAndGet();
        boolean outage = reply.status() == 0 || reply.status() == 503;
        if (!target.shows(Symptom.FAILURE, excuses) || !outage) {
            violation("unexcused failure", target, call, reply);
        }
        LockSupport.parkNanos(BACK_OFF.toNanos());
    }

    private void violation(String what, Target target, Call call, Reply reply) {
        violations.add("%s %s: %s %s on %s gave %s"
                .formatted(LocalTime.now(), what, call.method(), call.path(), target, reply));
    }
}
