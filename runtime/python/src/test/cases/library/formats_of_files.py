import configparser
import email
import html.parser
import ipaddress
import tomllib
from email import policy

print(tomllib.loads('[a]\nb = [1, 2.5]\nwhen = 2024-01-02T03:04:05Z\n'))
settings = configparser.ConfigParser()
settings.read_string("[DEFAULT]\nroot = /srv\n[web]\npath = %(root)s/www\non = yes\n")
print(settings["web"]["path"], settings.getboolean("web", "on"))
message = email.message_from_bytes(
    b"Subject: =?koi8-r?b?8NLJ18XU?=\nTo: A <a@example.org>\nContent-Type: text/plain; charset=windows-1250\n\n\x9a\n",
    policy=policy.default,
)
print(message["subject"], message["to"].addresses[0].domain, message.get_content())
print(ipaddress.ip_address("10.1.2.3") in ipaddress.ip_network("10.0.0.0/8"), html.unescape("&eacute;&#x41;"))
