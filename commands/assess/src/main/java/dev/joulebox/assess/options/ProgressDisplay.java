package dev.joulebox.assess.options;

import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.corpus.Progress;
import dev.joulebox.plumbing.Text;
import java.time.Duration;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Progress on standard error: a bar on a terminal, and one line a task in a log. A quick task shows nothing. */
public final class ProgressDisplay implements Progress, AutoCloseable {
    private static final Duration QUICK = Duration.ofMillis(300);
    private static final int WIDTH = 79;
    private static final int MAX_TASK_WIDTH = 40;

    private final Invocation invocation;
    private String task = "";
    private long started;
    private boolean announced;
    private @Nullable ProgressBar bar;

    public ProgressDisplay(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public synchronized void report(String current, long done, long total) {
        if (!current.equals(task)) {
            close();
            task = current;
            started = System.nanoTime();
            announced = false;
        }
        if (!announced && System.nanoTime() - started > QUICK.toNanos()) {
            announced = true;
            announce(Text.printable(current), total);
        }
        if (bar != null) {
            bar.maxHint(total > 0 ? 100 : -1).stepTo(total > 0 ? done * 100 / total : done);
        }
    }

    private void announce(String name, long total) {
        if (!invocation.errIsTerminal()) {
            invocation.err().println("joulebox-assess: " + name);
            return;
        }
        bar = new ProgressBarBuilder()
                .setTaskName(Terminal.shorten(name, MAX_TASK_WIDTH))
                .setInitialMax(total > 0 ? 100 : -1)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(100)
                .setConsumer(new ConsoleProgressBarConsumer(invocation.screen(), WIDTH))
                .hideEta()
                .clearDisplayOnFinish()
                .build();
    }

    @Override
    public synchronized void close() {
        if (bar != null) {
            bar.close();
            bar = null;
        }
    }
}
