import bz2
import gzip
import io
import lzma
import random
import tarfile
import zipfile
import zlib

generator = random.Random(2)
WORDS = [generator.randbytes(generator.randrange(1, 6)).hex().encode() for _ in range(500)]
TEXT = b" ".join(generator.choices(WORDS, k=20000))
SAMPLES = [b"", b"a", b"hello, hello, hello", bytes(70000), generator.randbytes(70000) + TEXT[:999], TEXT]

# The bytes are zlib's own.
for level in (1, 3, 4, 6, 9):
    print(level, [(len(packed := zlib.compress(data, level)), zlib.crc32(packed)) for data in SAMPLES])
for strategy in range(5):
    packer = zlib.compressobj(6, 8, -12, 4, strategy, TEXT[:500])
    packed = packer.compress(TEXT[:9000]) + packer.flush(strategy % 3 + 1) + packer.compress(TEXT) + packer.flush()
    print(len(packed), zlib.crc32(packed), zlib.decompressobj(-12, TEXT[:500]).decompress(packed) == TEXT[:9000] + TEXT)
print(gzip.compress(b"hello", mtime=0).hex(), zlib.adler32(TEXT))

ALONE = {"format": lzma.FORMAT_ALONE}
FILTERED = {"filters": [{"id": lzma.FILTER_X86}, {"id": lzma.FILTER_DELTA, "dist": 3}, {"id": lzma.FILTER_LZMA2}]}
for module, options, reader in (
    (zlib, {}, zlib.decompressobj),
    (bz2, {"compresslevel": 1}, bz2.BZ2Decompressor),
    (lzma, {}, lzma.LZMADecompressor),
    (lzma, ALONE, lzma.LZMADecompressor),
    (lzma, FILTERED, lzma.LZMADecompressor),
):
    print([module.decompress(module.compress(data, **options)) == data for data in SAMPLES], end=" ")
    packed, unpacker = module.compress(TEXT[:3000], **options), reader()
    found = b"".join(unpacker.decompress(packed[i : i + 1]) for i in range(len(packed) - 1))
    print(found + unpacker.decompress(packed[-1:] + b"rest") == TEXT[:3000], unpacker.eof, unpacker.unused_data)
    for damaged in (packed[:-9], b"?" * 40):
        try:
            module.decompress(damaged)
        except Exception as error:
            print(type(error).__name__, error)

# What the real bzip2 and xz wrote.
BZIP2 = (
    "425a683931415926535957624a94000015d18144004000340100100040200031064c408a4d34da91a0661c6820c6983b12dc075b0f8bb922"
    "9c28482bb1254a00"
)
print(bz2.decompress(bytes.fromhex(BZIP2)))
XZ = (
    "fd377a585a000004e6d6b44602010400210116000d86351fe00046001d5d0031184a2bfebc8f1d499fe46327e5a1edaf83064a7c7f605d96"
    "0b3b100000000000f7539693516cbd1400013947a2ecbac61fb6f37d010000000004595a"
)
print(lzma.decompress(bytes.fromhex(XZ)))
LZMA = (
    "5d00008000ffffffffffffffff0031184a2bfebc8f1a3e2c09ebafaa67a0b2555dd51fcb739fff6d820000"
)
print(lzma.decompress(bytes.fromhex(LZMA)))

for method in (zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA):
    with zipfile.ZipFile(store := io.BytesIO(), "w", method) as archive:
        archive.writestr("words.txt", TEXT)
    print(zipfile.ZipFile(store).read("words.txt") == TEXT, len(store.getvalue()) < len(TEXT) // 2)
for mode in ("w:gz", "w|bz2", "w:xz"):
    with tarfile.open(mode=mode, fileobj=(store := io.BytesIO())) as archive:
        member = tarfile.TarInfo("words.txt")
        member.size = len(TEXT)
        archive.addfile(member, io.BytesIO(TEXT))
    print(tarfile.open(fileobj=io.BytesIO(store.getvalue())).extractfile("words.txt").read() == TEXT)
with gzip.open(store := io.BytesIO(), "wt", encoding="utf-16") as file:
    print("one\ntwo", file=file)
print(list(gzip.open(io.BytesIO(store.getvalue()), "rt", encoding="utf-16")))

# An unfiltered reader shows what each filter made of the data.
CODE = bytes(generator.choices(b"\0\1\x40\x48\x4b\x7f\xe8\xe9\xeb\xf0\xff", k=4000)) + generator.randbytes(40000)
for kind in range(lzma.FILTER_X86, lzma.FILTER_SPARC + 1):
    chain = [{"id": kind, "start_offset": 64}, {"id": lzma.FILTER_LZMA2}]
    packed = lzma.compress(CODE, lzma.FORMAT_RAW, filters=chain)
    filtered, restored = (lzma.decompress(packed, lzma.FORMAT_RAW, filters=part) for part in (chain[1:], chain))
    print(zlib.crc32(filtered), restored == CODE)
    chain.insert(0, {"id": lzma.FILTER_DELTA, "dist": 256})
    packed, unpacker = lzma.compress(CODE, filters=chain), lzma.LZMADecompressor()
    pieces = [unpacker.decompress(packed[at : at + 7]) for at in range(0, len(packed), 7)]
    print(b"".join(pieces) == CODE, unpacker.eof, max(map(len, pieces)) < 1000)
ARM64 = (
    "fd377a585a000004e6d6b44603010a040020000021011600bd24624d01001f10080094010000d001080094020000"
    "b0030040901f2003d5230100f00708009400159bb8e322173a2c00013c201cec1b681fb6f37d010000000004595a"
)
print(lzma.decompress(bytes.fromhex(ARM64)).hex())

# Half of a stream gives its part of the data, whether that is coded or stored.
for data in TEXT, generator.randbytes(5000):
    packed, unpacker = lzma.compress(data), lzma.LZMADecompressor()
    first = unpacker.decompress(packed[: len(packed) // 2], 100)
    print(len(first), unpacker.needs_input, end=" ")
    first += unpacker.decompress(b"")
    print(data.startswith(first), len(first) > len(data) // 3, unpacker.needs_input)

raw = lzma.LZMADecompressor(lzma.FORMAT_RAW, filters=[{"id": lzma.FILTER_LZMA2}])
for wrong in (
    lambda: raw.decompress(bytes.fromhex(XZ)),
    lambda: raw.decompress(b"\0"),
    lambda: lzma.compress(b"a", filters=[{"id": lzma.FILTER_ARM, "start_offset": 2}, {"id": lzma.FILTER_LZMA2}]),
):
    try:
        print(wrong())
    except lzma.LZMAError:
        print("refused")
