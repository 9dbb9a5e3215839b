"""Exercises modules of CPython's own library, which ForeignModulesTest places beside this program."""


import bisect
import colorsys
import configparser
import fractions
import getopt
import graphlib
import html
import html.parser
import io
import ipaddress
import quopri
import shlex
import textwrap
import tomllib
import urllib.parse

print(bisect.bisect_left([1, 2, 2, 5], 2), bisect.bisect(["a", "ccc"], 2, key=len))
print(colorsys.rgb_to_hsv(0.2, 0.4, 0.4), colorsys.hls_to_rgb(0.6, 0.3, 0.9), colorsys.rgb_to_yiq(1, 0.5, 0))
print(getopt.gnu_getopt("-a -bval x --long=1 --fl".split(), "ab:", ["long=", "flag"]))
print(quopri.decodestring(quopri.encodestring("café =\t\n".encode() * 2)), quopri.encodestring(b"\xff" * 30))
print(shlex.split("a 'b c' \"d\\\"e\" f\\ g"), list(shlex.shlex("x=(1+2)&&y", punctuation_chars=True)))
print(textwrap.wrap("A well-known, state-of-the-art way--really--to wrap text. " * 2, 24, max_lines=4))

ratio = fractions.Fraction("-3.25e-1") + fractions.Fraction(1, 3) ** 2
print(repr(ratio), round(ratio, 2), hash(ratio), fractions.Fraction(3.14159).limit_denominator(200), ratio < 0.1)

print(list(graphlib.TopologicalSorter({"d": "bc", "c": "a", "b": "a"}).static_order()))
try:
    graphlib.TopologicalSorter({1: [2], 2: [3], 3: [1]}).prepare()
except graphlib.CycleError as error:
    print(error)

network = ipaddress.ip_network("192.168.4.0/22")
print(list(network.subnets(2)), network.broadcast_address, network.is_private, network[300] in network)
print(ipaddress.ip_address("2001:db8:0:0:1::ff").exploded, list(ipaddress.collapse_addresses(network.subnets(3))))

url = urllib.parse.urlsplit("https://user@example.org:8443/a%20b/../c?x=1&x=%C3%A9&y=#top")
print(url, url.port, url.hostname, urllib.parse.parse_qs(url.query), urllib.parse.urljoin(url.geturl(), "../d?e"))
print(urllib.parse.urlencode({"q": "a b&c", "n": [1, 2]}, doseq=True), urllib.parse.quote("/é ü"))

DOCUMENT = """
title = "a \\u00e9"
when = 1979-05-27T07:32:00-08:00
[server.limits]
sizes = [0x10, 1_000, 2.5e3, inf]
[[users]]
name = { first = 'Al', tags = [true] }
"""
print(tomllib.loads(DOCUMENT))
try:
    tomllib.loads("a = 1\na = 2")
except tomllib.TOMLDecodeError as error:
    print(error)

settings, saved = configparser.ConfigParser(), io.StringIO()
settings.read_string("[DEFAULT]\nroot = /srv\n[app]\npath = %(root)s/app\ndebug: yes\nnote = one\n  two\n")
settings["new"] = {"Port": 80}
settings.write(saved)
print(dict(settings["app"]), settings.getboolean("app", "debug"), repr(saved.getvalue()))


class Events(html.parser.HTMLParser):
    def handle_starttag(self, tag, attrs):
        print("start", tag, attrs, self.getpos())

    def handle_data(self, data):
        print("data", repr(data))


Events().feed("<!DOCTYPE html><P class='a' hidden>1 &lt; 2<br/>\n<script>if (a<b) x()</script><!-- c -->")
print(html.unescape("&eacute;&#x41;&notit; &amp"), html.escape("<a href='x'>"))
