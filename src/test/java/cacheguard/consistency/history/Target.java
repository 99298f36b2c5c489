package cacheguard.consistency.history;

import cacheguard.support.ServiceProcess;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** One instance under check, and what it is excused for. */
final class Target {

    private static final int WRITES_TO_RECOVER = 10;

    private final ServiceProcess instance;
    private final AtomicInteger writesSinceSymptom = new AtomicInteger();

    /** Replaced, never changed, so that a request can keep those of the moment it began. */
    private volatile Set<Symptom> excuses = Set.of();

    Target(ServiceProcess instance) {
        this.instance = instance;
    }

    ServiceProcess instance() {
        return instance;
    }

    Set<Symptom> excuses() {
        return excuses;
    }

    void excuse(Set<Symptom> symptoms) {
        excuses = Set.copyOf(symptoms);
        writesSinceSymptom.set(0);
    }

    /** Notes a symptom, and returns whether it was excused when the request began or is now. */
    boolean shows(Symptom symptom, Set<Symptom> excusesAtStart) {
        writesSinceSymptom.set(0);
        return excusesAtStart.contains(symptom) || excuses.contains(symptom);
    }

    void answeredWrite() {
        writesSinceSymptom.incrementAndGet();
    }

    boolean recovered() {
        return writesSinceSymptom.get() >= WRITES_TO_RECOVER;
    }

    @Override
    public String toString() {
        return "the instance on port " + instance.api().httpPort();
    }
}
