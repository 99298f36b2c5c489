package cacheguard.cache;

/** A caller's text is no key. The message is the rule that it breaks, and continues the field's name. */
public final class InvalidKeyException extends RuntimeException implements CoherentWrite.Failure {

    private final String field;

    InvalidKeyException(String field, String rule) {
        super(rule, null, false, false);
        this.field = field;
    }

    @Override
    public boolean mayTellOfCommit() {
        return false;
    }

    public String field() {
        return field;
    }
}
