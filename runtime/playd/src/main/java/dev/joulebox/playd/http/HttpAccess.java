package dev.joulebox.playd.http;

import java.util.List;
import java.util.Optional;

/** Who may call the server, and how it proves itself to them. */
public record HttpAccess(Token token, Origins origins, Optional<TlsFiles> tls, Optional<Token> peerToken) {
    public static HttpAccess plain(Token token) {
        return new HttpAccess(token, Origins.of(List.of()), Optional.empty(), Optional.empty());
    }
}
