import base64
import hashlib
import hmac
import json
import secrets

payload = base64.urlsafe_b64encode(json.dumps({"sub": "a?>>~"}).encode()).rstrip(b"=")
signature = hmac.new(b"secret", payload, hashlib.sha256).hexdigest()
print(payload, signature, hmac.compare_digest(signature, hmac.digest(b"secret", payload, "sha256").hex()))
print(json.loads(base64.urlsafe_b64decode(payload + b"==")), hmac.new(b"k" * 200, b"", "sha512").digest()[:6])
print(hashlib.pbkdf2_hmac("sha256", b"password", b"salt", 1000, 40).hex())
print(len(secrets.token_hex(8)), len(secrets.token_urlsafe(9)), secrets.choice("aa"), secrets.randbelow(1), secrets.token_bytes() != secrets.token_bytes())
