"""Comma-separated values."""

from __future__ import annotations

QUOTE_MINIMAL, QUOTE_ALL, QUOTE_NONNUMERIC, QUOTE_NONE = range(4)
_OPTIONS = (
    "delimiter",
    "quotechar",
    "escapechar",
    "doublequote",
    "skipinitialspace",
    "lineterminator",
    "quoting",
    "strict",
)
_field_limit = 128 * 1024


class Error(Exception):
    __module__ = "_csv"


class Dialect:
    delimiter, quotechar, escapechar, lineterminator = ",", '"', None, "\r\n"
    doublequote, skipinitialspace, strict, quoting = True, False, False, QUOTE_MINIMAL


class excel(Dialect):
    pass


class excel_tab(excel):
    delimiter = "\t"


class unix_dialect(Dialect):
    lineterminator, quoting = "\n", QUOTE_ALL


_dialects = {"excel": excel, "excel-tab": excel_tab, "unix": unix_dialect}


def _settings(dialect: Any, overrides: dict) -> Dialect:
    base, made = get_dialect(dialect) if isinstance(dialect, str) else dialect, Dialect()
    for name in overrides:
        if name not in _OPTIONS:
            raise TypeError(f"{name!r} is an invalid keyword argument for this function")
    for name in _OPTIONS:
        value = overrides.get(name, getattr(base, name, getattr(made, name)))
        if (
            name in _OPTIONS[:3]
            and (value is not None or name == "delimiter")
            and not (isinstance(value, str) and len(value) == 1)
        ):
            raise TypeError(f'"{name}" must be a 1-character string')
        setattr(made, name, value)
    if made.quotechar is None:
        made.quoting = QUOTE_NONE
    return made


def get_dialect(name: str) -> Dialect:
    if name not in _dialects:
        raise Error("unknown dialect")
    return _dialects[name]


def register_dialect(name: str, dialect: Any = excel, **fmtparams: Any) -> None:
    _dialects[name] = _settings(dialect, fmtparams)


def list_dialects() -> list[str]:
    return list(_dialects)


def unregister_dialect(name: str) -> None:
    get_dialect(name)
    del _dialects[name]


def field_size_limit(new_limit: int | None = None) -> int:
    global _field_limit
    old, _field_limit = _field_limit, _field_limit if new_limit is None else new_limit
    return old


class reader:
    def __init__(self, csvfile: Iterable[str], /, dialect: Any = excel, **fmtparams: Any) -> None:
        self.dialect, self.line_num, self._lines = _settings(dialect, fmtparams), 0, iter(csvfile)
        self._quote = None if self.dialect.quoting == QUOTE_NONE else self.dialect.quotechar
        self._special = [char for char in (self._quote, self.dialect.escapechar, "\n", "\r") if char]
        self._may_split = not self.dialect.skipinitialspace and self.dialect.quoting != QUOTE_NONNUMERIC

    def __iter__(self) -> reader:
        return self

    def _load(self) -> bool:
        line = next(self._lines, None)
        if line is not None:
            if not isinstance(line, str):
                raise Error(
                    f"iterator should return strings, not {type(line).__name__} "
                    "(the file should be opened in text mode)"
                )
            self.line_num += 1
        self._line, self._at = line or "", 0
        return line is not None

    def _take(self) -> str:
        self._at += 1
        return self._line[self._at - 1 : self._at]

    def _quoted(self) -> str:
        dialect, parts = self.dialect, []
        while True:
            char = self._take()
            if not char and not self._load():
                if dialect.strict:
                    raise Error("unexpected end of data")
                return "".join(parts)
            if char == dialect.escapechar:
                char = self._take() or "\n"
            elif char == self._quote:
                following = self._line[self._at : self._at + 1]
                if following != char or not dialect.doublequote:
                    if dialect.strict and following not in ("", "\r", "\n", dialect.delimiter):
                        raise Error(f"'{dialect.delimiter}' expected after '{char}'")
                    return "".join(parts)
                self._at += 1
            parts.append(char)

    def _field(self) -> tuple[Any, bool]:
        """The next field, and whether another follows."""
        dialect, char = self.dialect, self._take()
        while char == " " and dialect.skipinitialspace:
            char = self._take()
        text, numeric = "", dialect.quoting == QUOTE_NONNUMERIC
        if char == self._quote:
            text, numeric, char = self._quoted(), False, self._take()
        while char not in ("", "\r", "\n", dialect.delimiter):
            if char == dialect.escapechar:
                char = self._take() or "\n"
                if char in "\r\n" and self._at >= len(self._line):
                    self._load()
            text, char = text + char, self._take()
        if len(text) > _field_limit:
            raise Error(f"field larger than field limit ({_field_limit})")
        return float(text) if numeric and text else text, char == dialect.delimiter

    def __next__(self) -> list:
        if not self._load():
            raise StopIteration
        content = self._line.rstrip("\r\n")
        if not content:
            return []
        plain = self._may_split and len(content) <= _field_limit
        for char in self._special:
            plain = plain and char not in content
        if plain:
            return content.split(self.dialect.delimiter)
        row, more = [], True
        while more:
            field, more = self._field()
            row.append(field)
        if self._line[self._at :].strip("\r\n"):
            raise Error("new-line character seen in unquoted field - do you need to open the file with newline=''?")
        return row


class writer:
    def __init__(self, csvfile: Any, /, dialect: Any = excel, **fmtparams: Any) -> None:
        if not hasattr(csvfile, "write"):
            raise TypeError('argument 1 must have a "write" method')
        self.dialect, self._write = _settings(dialect, fmtparams), csvfile.write
        self._special = [
            char
            for char in (
                self.dialect.delimiter,
                self.dialect.quotechar,
                self.dialect.escapechar,
                *self.dialect.lineterminator,
                "\r",
                "\n",
            )
            if char
        ]

    def _field(self, value: Any) -> str:
        dialect, text = self.dialect, "" if value is None else str(value)
        quoted = dialect.quoting == QUOTE_ALL or (
            dialect.quoting == QUOTE_NONNUMERIC and not hasattr(value, "__float__")
        )
        changes = {}
        for char in self._special:
            if char not in text:
                continue
            if (
                dialect.quoting == QUOTE_NONE
                or char == dialect.escapechar
                or (char == dialect.quotechar and not dialect.doublequote)
            ):
                if dialect.escapechar is None:
                    raise Error("need to escape, but no escapechar set")
                changes[ord(char)] = dialect.escapechar + char
            else:
                quoted, changes[ord(char)] = True, char * 2 if char == dialect.quotechar else char
        text = text.translate(changes) if changes else text
        return dialect.quotechar + text + dialect.quotechar if quoted else text

    def writerow(self, row: Iterable) -> Any:
        if not hasattr(row, "__iter__") and not hasattr(row, "__getitem__"):
            raise Error(f"iterable expected, not {type(row).__name__}")
        fields = [self._field(value) for value in row]
        if fields == [""]:
            if self.dialect.quoting == QUOTE_NONE:
                raise Error("single empty field record must be quoted")
            fields = [self.dialect.quotechar * 2]
        return self._write(self.dialect.delimiter.join(fields) + self.dialect.lineterminator)

    def writerows(self, rows: Iterable) -> None:
        for row in rows:
            self.writerow(row)


class DictReader:
    def __init__(
        self,
        f: Iterable[str],
        fieldnames: list | None = None,
        restkey: Any = None,
        restval: Any = None,
        dialect: Any = "excel",
        **kwds: Any,
    ) -> None:
        self.reader, self.restkey, self.restval, self.dialect = reader(f, dialect, **kwds), restkey, restval, dialect
        if fieldnames is not None:
            self.fieldnames = fieldnames

    def __getattr__(self, name: str) -> Any:
        if name != "fieldnames":
            raise AttributeError(f"'DictReader' object has no attribute {name!r}")
        self.fieldnames = next(self.reader, None)
        return self.fieldnames

    line_num = property(lambda self: self.reader.line_num)

    def __iter__(self) -> DictReader:
        return self

    def __next__(self) -> dict:
        names, row = self.fieldnames, []
        while not row:
            row = next(self.reader)
        record = dict(zip(names, row + [self.restval] * (len(names) - len(row))))
        if len(row) > len(names):
            record[self.restkey] = row[len(names) :]
        return record


class DictWriter:
    def __init__(
        self,
        f: Any,
        fieldnames: Iterable,
        restval: Any = "",
        extrasaction: str = "raise",
        dialect: Any = "excel",
        **kwds: Any,
    ) -> None:
        if extrasaction.lower() not in ("raise", "ignore"):
            raise ValueError(f"extrasaction ({extrasaction}) must be 'raise' or 'ignore'")
        self.writer, self.fieldnames, self.restval, self.extrasaction = (
            writer(f, dialect, **kwds),
            list(fieldnames),
            restval,
            extrasaction,
        )

    def writeheader(self) -> Any:
        return self.writer.writerow(self.fieldnames)

    def writerow(self, rowdict: dict) -> Any:
        strangers = (
            [repr(key) for key in rowdict.keys() if key not in self.fieldnames] if self.extrasaction == "raise" else ()
        )
        if strangers:
            raise ValueError("dict contains fields not in fieldnames: " + ", ".join(strangers))
        return self.writer.writerow([rowdict.get(name, self.restval) for name in self.fieldnames])

    writerows = writer.writerows


def _shape(text: str) -> int | None:
    """None for a number, and otherwise the length."""
    try:
        float(text)
    except ValueError:
        return len(text)
    return None


class Sniffer:
    def sniff(self, sample: str, delimiters: str | None = None) -> type:
        """Picks the delimiter that most often gives a row as many fields as the first has."""
        quote = "'" if '"' not in sample and sample.count("'") > 1 and (sample[0] == "'" or "'\n" in sample) else '"'
        best, best_share = None, 0.5
        for candidate in [char for char in ",\t;|: " + (delimiters or "") if delimiters is None or char in delimiters]:
            widths = [len(row) for row in reader(sample.splitlines(True), delimiter=candidate, quotechar=quote) if row]
            share = widths.count(widths[0]) / len(widths) if widths and widths[0] > 1 else 0
            if share > best_share:
                best, best_share = candidate, share
        if best is None:
            raise Error("Could not determine delimiter")
        header = sample.splitlines()[0]
        return type(
            "dialect",
            (Dialect,),
            {"delimiter": best, "quotechar": quote, "skipinitialspace": header.count(best) == header.count(best + " ")},
        )

    def has_header(self, sample: str) -> bool:
        header, *rows = reader(sample.splitlines(True), self.sniff(sample))
        votes = 0
        for title, *cells in zip(header, *[row for row in rows[:21] if len(row) == len(header)]):
            shapes = set(map(_shape, cells))
            if len(shapes) == 1:
                votes += -1 if (_shape(title) if None in shapes else len(title)) in shapes else 1
        return votes > 0
