package cacheguard.http.auth;

import org.jose4j.jwt.consumer.ErrorCodes;
import org.jose4j.jwt.consumer.InvalidJwtException;
import org.jose4j.lang.UnresolvableKeyException;

/** Says why a token was refused, in fixed words: the library's own messages quote the token. */
final class TokenFaults {

    private TokenFaults() {}

    static boolean isUnknownKey(Throwable failure) {
        return failure.getCause() instanceof UnresolvableKeyException;
    }

    static String explain(Throwable failure) {
        if (isUnknownKey(failure)) {
            return "The token is not signed with a key and an algorithm that the service knows.";
        }
        int code = failure.getCause() instanceof InvalidJwtException invalid
                        && !invalid.getErrorDetails().isEmpty()
                ? invalid.getErrorDetails().get(0).getErrorCode()
                : ErrorCodes.MALFORMED_CLAIM;
        return switch (code) {
            case ErrorCodes.EXPIRED -> "The token has expired.";
            case ErrorCodes.NOT_YET_VALID -> "The token is not valid yet.";
            case ErrorCodes.ISSUER_INVALID, ErrorCodes.ISSUER_MISSING -> "The token is from another issuer.";
            case ErrorCodes.SIGNATURE_INVALID, ErrorCodes.SIGNATURE_MISSING -> "The token's signature is wrong.";
            case ErrorCodes.MISCELLANEOUS, ErrorCodes.JSON_INVALID ->
                "The token is neither the admin token nor a JWT with an accepted algorithm.";
            default -> "The token lacks a required claim, such as sub, iat or exp, or has an invalid one.";
        };
    }
}
