package cacheguard.ops.diagnosis;

import java.util.List;

/** A bean of this type adds findings about what the service keeps beside its caches, such as a search index. */
public interface DiagnosisRule {

    /** What is wrong now. It reads only memory, since the diagnosis must answer with both servers down. */
    List<Finding> findings();
}
