package dev.joulebox.playd.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.playd.Tuned;
import dev.joulebox.playd.store.MoveRecord;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The steps of a move between two supervisors, with a restart of either after each. */
class MovesTest {
    @TempDir
    Path folder;

    private Supervisor source;
    private Supervisor target;
    private String id;
    private MoveRecord move;

    @BeforeEach
    void stage() throws Exception {
        source = open("a");
        target = open("b");
        Session session = source.maker().create(Optional.empty());
        session.writeFile("f", new ByteArrayInputStream("kept".getBytes(UTF_8)));
        id = session.id();
        ByteArrayOutputStream export = new ByteArrayOutputStream();
        source.moves().freeze(session, false).orElseThrow().export(export);
        assertThatThrownBy(() -> session.listFiles(".")).hasMessageContaining("is moving");
        move = new MoveRecord(Moves.newName(), id, "a");
        target.moves().stage(move, new ByteArrayInputStream(export.toByteArray()));
        assertThat(places()).isEqualTo("MOVING MOVING");
    }

    @AfterEach
    void close() throws Exception {
        source.close();
        target.close();
    }

    @Test
    void withoutAPromiseTheSessionStays() throws Exception {
        restartBoth();
        assertThat(places()).isEqualTo("HERE ABSENT");
        assertThat(content(source)).isEqualTo("kept");
    }

    @Test
    void aTargetThatLostItsCopyGivesTheSessionBack() throws Exception {
        departure().promise(move.move(), "b");
        restartBoth();
        assertThat(places()).isEqualTo("MOVING ABSENT");
        assertThat(target.moves().commit(move)).isFalse();
        departure().stay();
        restartBoth();
        assertThat(content(source)).isEqualTo("kept");
    }

    @Test
    void aTargetThatHasBegunToDrainRefusesForGood() throws Exception {
        target.setDraining(true);
        assertThat(target.moves().commit(move)).isFalse();
        target.setDraining(false);
        assertThat(target.moves().commit(move)).isFalse();
        assertThat(target.isEmpty()).isTrue();
    }

    @Test
    void aCommitStandsThroughRestartsAndTheSessionsEnd() throws Exception {
        departure().promise(move.move(), "b");
        assertThat(target.moves().commit(move)).isTrue();
        // As if the target had died between the rename and the receipt.
        Files.move(
                target.store().receipts().resolve(move.move() + ".json"),
                target.store().sessions().resolve(id).resolve(MoveRecord.ARRIVAL));
        restartBoth();
        assertThat(places()).isEqualTo("MOVING HERE");
        assertThat(content(target)).isEqualTo("kept");
        target.delete(id);
        assertThat(target.moves().commit(move)).isTrue();
        departure().leave();
        assertThat(places()).isEqualTo("ABSENT ABSENT");
        assertThat(source.isEmpty()).isTrue();
    }

    private Departure departure() {
        return source.moves().departures().get(0);
    }

    private String places() {
        return source.moves().presence(id) + " " + target.moves().presence(id);
    }

    private String content(Supervisor holder) throws Exception {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        holder.find(id).orElseThrow().readFile("f", content);
        return content.toString(UTF_8);
    }

    private void restartBoth() throws Exception {
        close();
        source = open("a");
        target = open("b");
    }

    private Supervisor open(String name) throws Exception {
        return Supervisor.open(Tuned.replica(folder.resolve(name), name), System.getenv(), System.err);
    }
}
