import enum, inspect, io, pydoc, textwrap
import _shapes

# Early releases of 3.12 add these words to a class method.
print(pydoc.plain(pydoc.render_doc(_shapes)).partition("FILE")[0].replace(" from builtins.type", ""))
print(ascii(pydoc.render_doc(_shapes.area)))
pydoc.doc("_shapes.Square.grow")
pydoc.doc(textwrap.indent)
pydoc.doc("no_such_thing")
print(pydoc.locate("textwrap.dedent") is textwrap.dedent, pydoc.locate("int"), pydoc.locate("textwrap.nothing"))
print(pydoc.describe(_shapes), pydoc.splitdoc(pydoc.getdoc(_shapes)), pydoc.html.document(_shapes.area))
pydoc.Helper(output=(out := io.StringIO()))("keywords")
print(out.getvalue())

print(inspect.signature(enum.Enum("Colour", "RED")), inspect.signature(enum.Flag))

class Plain:
    "No slots."
print(pydoc.render_doc(Plain, renderer=pydoc.plaintext).splitlines()[:4])
