# shellcheck shell=bash
# tokens.sh API ACCOUNT_FOLDER SECRET...: makes each Secret that does not exist, with 256 random bits under the key "token".
# No token is in an argument or in the output.
set -euo pipefail
api=$1 account=$2
shift 2
for secret; do
  status=$(od -An -N32 -tx1 /dev/urandom | tr -d ' \n' |
    jq -R --arg name "$secret" '{apiVersion: "v1", kind: "Secret", metadata: {name: $name}, stringData: {token: .}}' |
    curl -sS --max-time 60 --cacert "$account/ca.crt" -H @<(echo "Authorization: Bearer $(<"$account/token")") \
      -H 'Content-Type: application/json' --data-binary @- -o /dev/null -w '%{http_code}' \
      "$api/api/v1/namespaces/$(<"$account/namespace")/secrets")
  case $status in
  201) echo "made the Secret $secret" ;;
  409) echo "the Secret $secret exists, and is left as it is" ;;
  *)
    echo "the API server answered $status for the Secret $secret. Make it yourself, and set tokens.generate=false" >&2
    exit 1
    ;;
  esac
done
