import base64
import binascii

for data in (b"", b"a", b"\0\0\0\0ab", b"\xff\xfe hello"):
    for name in ("b64", "b32", "b16", "b85", "a85"):
        text = getattr(base64, name + "encode")(data)
        print(name, text, getattr(base64, name + "decode")(text) == data)
print(binascii.hexlify(b"\x01\xab"), binascii.unhexlify("01AB"), binascii.crc32(b"123456789"), base64.encodebytes(b"x" * 60), base64.b64decode("YQ\n==\n"))
for action in (lambda: base64.b64decode("YQ"), lambda: base64.b64decode("Y"), lambda: base64.b64decode("Y Q==", validate=True), lambda: binascii.unhexlify("abc"), lambda: base64.b64encode("s")):
    try:
        action()
    except (TypeError, ValueError) as error:
        print(type(error).__name__, error)
