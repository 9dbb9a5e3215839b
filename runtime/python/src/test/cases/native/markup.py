import io
import xml.etree.ElementTree as ET
import xml.sax
from xml.dom import minidom
from xml.parsers import expat

DOCUMENT = """<?xml version="1.0" encoding="%s"?>
<!DOCTYPE list [
  <!ELEMENT list (item | (a, b?)+)*>
  <!ATTLIST item kind (x|y) "x" id ID #IMPLIED>
  <!ENTITY both "<b>&#38;amp;</b> caf\xe9">
  <!NOTATION png SYSTEM "viewer">
]>
<!-- note --><list xmlns="urn:a" xmlns:p='urn:p'>\r
  <item id=" one " p:q="1&lt;\t2">a &both; &#x1F600;]<![CDATA[<raw>]]]></item><?go now?><p:item xmlns=""/>
</list>
"""


def events(data, step):
    found, parser = [], expat.ParserCreate(namespace_separator=" ")
    for name in sorted(dir(parser)):
        if name.endswith("Handler") and name != "DefaultHandler":
            setattr(parser, name, lambda *args, name=name: found.append((name, args)) or 1)
    for start in range(0, len(data), step):
        parser.Parse(data[start : start + step])
    parser.Parse(b"", True)
    text = "".join(args[0] for name, args in found if name == "CharacterDataHandler")
    return ascii(([event for event in found if event[0] not in ("CharacterDataHandler", "XmlDeclHandler")], text))


print({events((DOCUMENT % name).encode(name), step) for name in ("utf-8", "utf-16", "iso-8859-1") for step in (1, 7, 999)})
text = DOCUMENT % "utf-8"
print(ET.tostring(ET.fromstring(text)), [(kind, item.tag) for kind, item in ET.iterparse(io.BytesIO(text.encode()))])
print(ascii(minidom.parseString(text).toxml()))


class Printer(xml.sax.ContentHandler):
    def characters(self, content):
        print(ascii(content), self._locator.getLineNumber(), self._locator.getColumnNumber(), end="; ")


xml.sax.parseString(text.encode(), Printer())
print()
BOMB = "<!DOCTYPE a [<!ENTITY e0 '%s'>%s]><a>&e9;</a>" % (
    "x" * 1000,
    "".join(f"<!ENTITY e{i + 1} '{f'&e{i};' * 10}'>" for i in range(9)),
)
for bad in (
    *("", "hello", "{}", "<a>", "<a", "<a></b>", "<a/><b/>", "<a/>x", "<a b=1/>", "<a b='1' b='2'/>", "<a>&</a>"),
    *("<a>&nbsp;</a>", "<a>&#0;</a>", "<a>\n\xe9\x01</a>", "<p:a/>", "<a>]]></a>", "<a><!-- -- --></a>", b"<a>\xe9</a>"),
    *(" <?xml version='1.0'?><a/>", "<a><![CDATA[x", "<!DOCTYPE a [<!ENTITY e '&e;'>]><a>&e;</a>", "<a b='<'/>"),
    *("<!DOCTYPE a [<!ENTITY e SYSTEM 'other.xml'>]><a>&e;</a>", BOMB),
):
    try:
        ET.fromstring(bad)
    except ET.ParseError as error:
        print(error)
print(ET.Element("a", b="c").keys(), ET.Element("a", b="c").items())

for encoding in "utf8 latin1 cp1252 ascii shift_jis big5 utf-7 utf_16 cp037 cp864 iso2022-jp nonesuch".split():
    for text in b"a", b"\xc3\xa9", b"\x81":
        try:
            print(encoding, ascii(ET.XML(b"<?xml version='1.0' encoding='%s'?><a>%s</a>" % (encoding.encode(), text)).text))
        except (ET.ParseError, ValueError, LookupError) as error:
            print(encoding, type(error).__name__, error)
