import markdown

text = "# Title\n\nSome *text*, a [link](a.html) and <b>HTML</b>.\n\n- one\n- two\n\na | b\n--- | ---\n1 | 2\n"
print(markdown.markdown(text, extensions=["markdown.extensions.tables"]))
