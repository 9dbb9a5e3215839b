from urllib.parse import parse_qs, quote, unquote, urldefrag, urlencode, urljoin, urlparse, urlsplit

for text in ("HTTPS://al:pw@Example.org:8443/a/b;v=1?x=1&x=%C3%A9&y=#top", "//[::1]/p", "mailto:a@b", "a/b?c", "file:///tmp/x"):
    url = urlparse(text)
    print(url, url.hostname, url.port, url.username, url.password, parse_qs(url.query), urlsplit(text)._replace(fragment="").geturl())
for link in ("g", "./g/", "/g", "//h/g", "?y", "#s", "", "..", "../../../g", "g/../h", "mailto:x"):
    print(urljoin("http://a/b/c/d?q", link), urljoin("http://a", link))
print(urlencode({"q": "a b&c", "n": [1, 2]}, doseq=True), quote("/é ü~"), unquote("%E2%82%AC%zz%"), urldefrag("a#b"))
