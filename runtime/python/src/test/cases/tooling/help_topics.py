import io, pydoc

out = io.StringIO()
print(pydoc.Helper(output=out)._gettopic("pass")[0][:120])
