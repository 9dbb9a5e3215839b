import hashlib
import io

for name in sorted(("md5", "sha1", "sha224", "sha256", "sha384", "sha512", "sha3_256", "sha3_512", "blake2b", "blake2s")):
    state = hashlib.new(name, b"hello ")
    twin = state.copy()
    state.update(b"world" * 60)
    print(state.name, state.digest_size, state.block_size, state.hexdigest()[:32], twin.digest()[:4])
print(hashlib.blake2b(b"x", digest_size=8, key=b"k", salt=b"s", person=b"p").hexdigest(), hashlib.file_digest(io.BytesIO(b"x"), "md5").hexdigest())
try:
    hashlib.sha256("text")
except TypeError as error:
    print(error)
