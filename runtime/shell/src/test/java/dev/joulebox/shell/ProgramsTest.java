package dev.joulebox.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.testing.Needs;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The host's programs beyond bash and the coreutils, and those that are left out. */
class ProgramsTest extends InAShell {
    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            sqlite3 ! sqlite3 d 'pragma journal_mode=wal; create table t as select 6*7'; sqlite3 -readonly d 'select * from t' ! wal 42
            zip     ! zip -q z.zip a; unzip -q z.zip -d out; cat out/a; zipinfo -1 z.zip ! pear a
            unzip   ! unzip -v | head -c 5 ! UnZip
            xz      ! xz -T2 -k a; xzcat a.xz; tar cJf t.txz a; tar tf t.txz ! pear a
            rg      ! rg -n 'p.a' . ! ./a:1:pear
            make    ! printf 'b: a\\n\\t@cp $< $@\\nall: b\\n\\t@cat b $(shell echo a)\\n' > Makefile; make -j2 all ! pear pear
            file    ! gzip -k a; file -b --mime-type a a.gz ! text/plain application/gzip
            tree    ! tree -i --noreport ! . a
            xxd     ! xxd -p a; xxd a | xxd -r ! 706561720a pear
            bc      ! bc -l <<< 'scale=3; 4*a(1)' ! 3.140
            """)
    void eachWorksUnderThePolicy(String program, String command, String words) throws Exception {
        Needs.program(program);
        write("a", "pear\n");
        Said said = sh("set -e; " + command);
        assertThat(said.ok().strip().replace('\n', ' ')).isEqualTo(words);
        assertThat(said.err()).isEmpty();
    }

    /** A session's disk is recounted under such stops. */
    @Test
    void ddCopiesWholeBlocksOfADeviceHoweverOftenItIsStopped() throws Exception {
        assertThat(sh("""
                stopped() { "$@" <&0 & while kill -STOP $! && kill -CONT $!; do sleep 0.002; done 2> /dev/null; }
                stopped dd if=/dev/zero bs=64M count=4 status=none | wc -c
                stopped dd bs=16M count=2 status=none < /dev/urandom | wc -c
                """).ok()).isEqualTo((256 << 20) + "\n" + (32 << 20) + "\n");
    }

    @Test
    void psListsTheShellsOwnProcessesAndProcStaysShut() throws Exception {
        Needs.program("ps");
        Said said = sh("""
                mkfifo a b; cat <> b > a & echo > b; read < a
                ps -eo user=,comm=; ps aux | grep -c ' [c]at$'; ps -ef > /dev/null
                kill $!; wait; ps -p $! > /dev/null || echo gone
                ls /proc/1; cat /.proc/1/status 2> /dev/null || echo refused; touch /proc/x 2> /dev/null || echo refused
                """);
        assertThat(said.ok().split("\\s+"))
                .containsExactly(
                        "guest bash guest cat guest ps 1 gone cmdline stat statm status refused refused".split(" "));
        assertThat(said.err()).isEmpty();
    }

    /** The same lines work on the programs and libraries of /usr, so it is the place that is refused. */
    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            make    ! make -f <(printf 'z:\\n\\t%s\\n' $program)           ! Permission denied
            make    ! make SHELL=$program -f <(printf 'z:\\n\\t:;:\\n')     ! Permission denied
            make    ! make -f <(echo load $library)                      ! failed to map segment
            sqlite3 ! sqlite3 :memory: ".shell $program"                 ! Permission denied
            sqlite3 ! sqlite3 :memory: ".load ${library%.so}"            ! failed to map segment
            rg      ! rg --pre $program x a                              ! Permission denied
            zip     ! zip -q -T -TT $program /tmp/z.zip a                ! Permission denied
            tar     ! tar -I $program -cf /tmp/t a                       ! Permission denied
            """)
    void noneRunsAFileOfTheHomeOrOfTmp(String name, String command, String refusal) throws Exception {
        Needs.program(name);
        write("a", "x\n");
        String attempt = "try() { program=$1 library=$2; " + command + "; } 2>&1; "
                + "m=$(find /usr/lib* -name libm.so.6 | head -1); ";
        assertThat(sh(attempt + "try /usr/bin/true $m").out()).doesNotContain(refusal);
        for (String place : List.of("/home/guest", "/tmp")) {
            String copy = "cd " + place + "; cp /usr/bin/true mine; cp $m mine.so; cd; ";
            assertThat(sh(attempt + copy + "try " + place + "/mine " + place + "/mine.so")
                            .out())
                    .contains(refusal);
        }
    }

    @Test
    void aCommandThatIsAbsentByDesignSaysWhyAndIsStillNotFound() throws Exception {
        Said said = sh("set -u; nonesuch; command -v curl || echo none\npip install x");
        assertThat(said.status()).isEqualTo(127);
        assertThat(said.out()).isEqualTo("none\n");
        assertThat(said.err())
                .startsWith("bash: line 1: nonesuch: command not found\nbash: line 2: pip: command not found\n")
                .contains("joulebox: pip is absent by design: there is no network", "standard library");
        assertThat(said.notes()).singleElement().asString().startsWith("pip is absent by design");
    }

    @Test
    void whereAnotherProgramMissesOneItIsANote() throws Exception {
        write("run.sh", "curl x\n");
        assertThat(sh("bash run.sh; env node; timeout 9 g++; cat sudo").notes())
                .extracting(note -> note.split(" ", 2)[0])
                .containsExactly("curl", "node", "g++");
    }
}
