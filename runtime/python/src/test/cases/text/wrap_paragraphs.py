import textwrap

text = "The well-known state-of-the-art tool--really--wraps e-mail text.  It handles\ttabs, supercalifragilistic words and 10-20 numbers. Done."
for width in (8, 15, 30):
    print(textwrap.wrap(text, width))
print(textwrap.fill(text, 40, initial_indent="* ", subsequent_indent="  ", break_on_hyphens=False, fix_sentence_endings=True))
print(textwrap.wrap(text, 12, break_long_words=False), textwrap.wrap(text, 25, max_lines=2), textwrap.wrap(""))
print(textwrap.shorten(text, 30), textwrap.shorten(text, 20, placeholder="..."), textwrap.shorten("a  b", 9))
print(textwrap.indent(textwrap.dedent("\n    def f():\n        pass\n  \n    f()\n"), "> "))
