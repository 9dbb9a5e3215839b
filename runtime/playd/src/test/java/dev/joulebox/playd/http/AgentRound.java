package dev.joulebox.playd.http;

/** The files of a round of work: a program with a fault, and the test that finds it. */
public final class AgentRound {
    public static final String MODULE = "module sum\n\ngo 1.26\n";

    public static final String FAULTY = """
            package main

            import "fmt"

            func sum(a, b int) int { return a - b }

            func main() { fmt.Println(sum(40, 2)) }
            """;

    public static final String FIXED = FAULTY.replace("a - b", "a + b");

    public static final String TEST = """
            package main

            import "testing"

            func TestSum(t *testing.T) {
            \tif got := sum(2, 3); got != 5 {
            \t\tt.Fatalf("got %d", got)
            \t}
            }
            """;

    private AgentRound() {}
}
