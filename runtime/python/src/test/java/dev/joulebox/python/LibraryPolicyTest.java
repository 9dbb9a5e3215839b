package dev.joulebox.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.python.Guests.Output;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.Reason;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A library module brings only the rights that the program can reach, and those are enough. */
class LibraryPolicyTest {
    /** Runs a program that must print "ok", and gives the calls that it was granted. */
    private static List<String> grants(String program, String input) throws Exception {
        Guest guest = Guests.compile(Guests.source(program));
        assertThat(Guests.run(guest, input)).isEqualTo(new Output(0, "ok\n", ""));
        return guest.reasons().stream().map(Reason::syscall).distinct().toList();
    }

    @Test
    void importsAloneGrantNothing() throws Exception {
        assertThat(grants("""
                import abc, argparse, asyncio, base64, bisect, calendar, collections, contextlib, copy, csv
                import dataclasses, datetime, decimal, difflib, enum, fractions, functools, hashlib, heapq, hmac, io
                import itertools, json, logging, math, operator, os, pathlib, pprint, re, shlex, shutil, statistics
                import string, struct, textwrap, traceback, typing, unicodedata, uuid

                async def main():
                    logging.info(hashlib.sha256(traceback.format_exc().encode()).hexdigest())
                    parser = argparse.ArgumentParser()
                    parser.add_argument("--size", type=int)
                    parser.parse_args()
                    day = datetime.datetime.strptime("2024", "%Y")
                    return os.path.join(pathlib.Path("a/b").name, str(day.year)) == "b/2024"

                print("ok" if asyncio.run(main()) else "wrong")
                """, "")).containsOnly("exit_group", "write");
    }

    @Test
    void anEventLoopWithoutTimersGrantsNothing() throws Exception {
        assertThat(grants("""
                import asyncio

                async def main():
                    ready, lines = asyncio.Event(), asyncio.StreamReader()
                    async with asyncio.TaskGroup() as group, asyncio.Lock():
                        group.create_task(ready.wait())
                        lines.feed_data(b"ok\\n")
                        ready.set()
                    print((await lines.readline()).decode(), end="")

                asyncio.run(main(), debug=True)
                """, "")).containsOnly("exit_group", "write");
    }

    @Test
    void threadsAndDataFormatsGrantNothing() throws Exception {
        assertThat(grants("""
                import array, bz2, cmath, io, lzma, pickle, queue, threading, zlib
                from concurrent.futures import ThreadPoolExecutor
                from xml.etree.ElementTree import fromstring

                with ThreadPoolExecutor() as pool:
                    data = pool.submit(lzma.compress, bz2.compress(zlib.compress(pickle.dumps("<ok/>")))).result()
                print(fromstring(pickle.loads(zlib.decompress(bz2.decompress(lzma.decompress(data))))).tag)
                """, "")).containsOnly("exit_group", "write");
    }

    @Test
    void marshalSoundAndDocumentationGrantNothing() throws Exception {
        assertThat(grants("""
                import marshal, pstats, pydoc, warnings, zipimport
                warnings.simplefilter("ignore")
                import audioop

                def documented():
                    "ok"

                text = pydoc.render_doc(documented).split()[-1].encode()
                pydoc.pager(marshal.loads(marshal.dumps(audioop.byteswap(text, 1))).decode() + "\\n")
                """, "")).containsOnly("exit_group", "write");
    }

    @Test
    void codeFromAnArchiveOrFromMarshalRaises() throws Exception {
        assertThat(grants("""
                import importlib.util, marshal, unittest, zipfile, zipimport
                with zipfile.ZipFile("lib.zip", "w") as archive:
                    archive.writestr("inside.py", "print('loaded')")
                importer, raises = zipimport.zipimporter("lib.zip"), unittest.TestCase().assertRaisesRegex
                module = importlib.util.module_from_spec(importer.find_spec("inside"))
                raises(zipimport.ZipImportError, "cannot load code", importer.exec_module, module)
                raises(zipimport.ZipImportError, "cannot load code", importer.load_module, "inside")
                raises(ValueError, "cannot load code", marshal.loads, b"\\xe3")
                raises(ValueError, "unmarshallable", marshal.dumps, (lambda: 0).__code__)
                print("ok")
                """, "")).doesNotContain("execve");
    }

    @Test
    void zipfileBringsTheEncodingOfItsNames() throws Exception {
        assertThat(grants("""
                import io, zipfile
                with zipfile.ZipFile(store := io.BytesIO(), "w") as archive:
                    archive.writestr("ok", b"")
                print(*zipfile.ZipFile(store).namelist())
                """, "")).doesNotContain("getrandom", "clock_nanosleep");
    }

    @Test
    void aShelfBringsTheFormatThatItFindsByName() throws Exception {
        assertThat(grants("""
                import shelve
                shelve.open("shelf")["key"] = "ok"
                print(shelve.open("shelf")["key"])
                """, "")).contains("openat").doesNotContain("clock_nanosleep");
    }

    @Test
    void lookingAtFilesGrantsNoChangeAndNoClock() throws Exception {
        assertThat(grants("""
                import glob, os
                names = ["x".replace("x", "y")]
                names.remove("y")
                print("ok" if os.listdir() == glob.glob("*") == names else "wrong")
                """, ""))
                .contains("openat", "getdents64")
                .doesNotContain("unlinkat", "renameat", "mkdirat", "clock_gettime", "getrandom");
    }

    @Test
    void openGrantsNoClock() throws Exception {
        assertThat(grants("""
                open("f", "w").write(open(0).read())
                print(open("f").read())
                """, "ok"))
                .contains("openat", "read")
                .doesNotContain("unlinkat", "getdents64", "clock_gettime", "getrandom");
    }

    @Test
    void processorTimeNeedsNoMoreThanAnyClock() throws Exception {
        assertThat(grants("import time\nprint(time.process_time() < 0 or 'ok')", ""))
                .isEqualTo(grants("import time\nprint(time.perf_counter() < 0 or 'ok')", ""));
    }

    @Test
    void inputTheClockAndRandomnessGrantNoFiles() throws Exception {
        assertThat(grants("""
                import random, time
                print(input() if time.time() > random.random() else "wrong")
                """, "ok\n"))
                .contains("read", "clock_gettime", "getrandom")
                .doesNotContain("openat", "clock_nanosleep");
    }
}
