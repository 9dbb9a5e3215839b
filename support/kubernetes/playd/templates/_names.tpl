{{/* Short enough for the suffixes that a StatefulSet and a Job add. Session ids begin with it. */}}
{{- define "playd.name" -}}
{{- $name := ternary .Release.Name (printf "%s-playd" .Release.Name) (contains "playd" .Release.Name) -}}
{{- if not (regexMatch "^[a-z][-a-z0-9]{0,44}$" $name) -}}
{{- fail (printf "%s cannot name a Service and its pods: choose a release name that begins with a letter, has no dot, and has 39 characters at most" $name) -}}
{{- end -}}
{{- $name -}}
{{- end -}}

{{- define "playd.release" -}}
app.kubernetes.io/name: playd
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "playd.replicas" -}}
{{ include "playd.release" . }}
app.kubernetes.io/component: replica
{{- end -}}

{{- define "playd.labels" -}}
{{ include "playd.release" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end -}}

{{- define "playd.tokenSecret" -}}
{{ .Values.tokens.secretName | default (printf "%s-token" (include "playd.name" .)) }}
{{- end -}}

{{- define "playd.peerSecret" -}}
{{- $name := .Values.tokens.peerSecretName | default (printf "%s-peer-token" (include "playd.name" .)) -}}
{{- if eq $name (include "playd.tokenSecret" .) -}}
{{- fail "tokens.secretName and tokens.peerSecretName must differ: no client may have the replicas' token" -}}
{{- end -}}
{{- $name -}}
{{- end -}}

{{- define "playd.url" -}}
http{{ if .Values.tls.secretName }}s{{ end }}://{{ include "playd.name" . }}.{{ .Release.Namespace }}.svc.{{ .Values.clusterDomain }}:7470
{{- end -}}

{{/* All that a hook must know to reach the replicas. */}}
{{- define "playd.access" -}}
{{ include "playd.url" . }} (token from {{ include "playd.tokenSecret" . }}
{{- with .Values.tls.secretName }}, authority from {{ $.Values.tls.authorityKey | default "tls.crt" }} of {{ . }}{{ end }})
{{- end -}}

{{/* The replicas' names, with spaces between. */}}
{{- define "playd.members" -}}
{{- range $ordinal := until (int .Values.replicas) }}{{ if $ordinal }} {{ end }}{{ include "playd.name" $ }}-{{ $ordinal }}{{ end -}}
{{- end -}}

{{/* A changed profile has a new name, so no pod starts under the one before. */}}
{{- define "playd.profileDigest" -}}
{{ .Files.Get "seccomp.json" | sha256sum | trunc 12 }}
{{- end -}}

{{/* What lies outside the release's namespace has that in its name. */}}
{{- define "playd.profileOwner" -}}
{{ .Release.Namespace }}-{{ include "playd.name" . }}-seccomp
{{- end -}}

{{- define "playd.profile" -}}
{{- if eq .Values.seccomp.install "daemonset" -}}
joulebox/playd-{{ include "playd.profileDigest" . }}.json
{{- else if eq .Values.seccomp.install "operator" -}}
operator/{{ include "playd.profileOwner" . }}-{{ include "playd.profileDigest" . }}.json
{{- else -}}
joulebox/playd.json
{{- end -}}
{{- end -}}
