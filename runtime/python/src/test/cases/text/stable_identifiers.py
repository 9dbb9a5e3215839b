import uuid

named = uuid.uuid5(uuid.NAMESPACE_DNS, "example.org")
print(named, repr(uuid.uuid3(uuid.NAMESPACE_URL, "x")), named.hex, named.int, named.version, named.variant, named.fields, named.bytes_le)
print(uuid.UUID("{%s}" % named.hex.upper()) == named, uuid.UUID(bytes=named.bytes).urn, uuid.UUID(int=1) < named)
print(uuid.uuid4().version, len({uuid.uuid4() for _ in range(50)}), uuid.uuid1().version)
try:
    uuid.UUID("nope")
except ValueError as error:
    print(error)
