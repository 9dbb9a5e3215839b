package dev.joulebox.python.translate.source;

/** A program that is not translated. The message names the place, the reason and the alternative. */
public final class Refusal extends RuntimeException {
    public Refusal(String message) {
        super(message, null, false, false);
    }
}
