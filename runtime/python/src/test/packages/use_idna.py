import idna

print(idna.encode("bücher.example"), idna.decode("xn--eckwd4c7c.xn--zckzah"), idna.encode("Königsgäßchen", uts46=True))
