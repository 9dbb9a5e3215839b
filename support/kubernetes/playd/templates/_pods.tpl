{{/* What every pod has. */}}
{{- define "playd.pod" -}}
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: 1000
  runAsGroup: 1000
  fsGroup: 1000
  # Otherwise each start would change the mode of every session's files.
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
{{- with .Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
{{- range $key, $value := pick .Values "nodeSelector" "tolerations" "priorityClassName" }}
{{- if $value }}
{{ $key }}: {{ toJson $value }}
{{- end }}
{{- end }}
{{- end -}}

{{- define "playd.image" -}}
{{- $repository := required "Set image.repository to where you pushed the image: see docs/kubernetes.md" .Values.image.repository -}}
{{- if .Values.image.digest -}}
image: {{ printf "%s@%s" $repository .Values.image.digest | quote }}
{{- else -}}
image: {{ printf "%s:%s" $repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
{{- end }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
{{- end -}}

{{/* The start of every container's securityContext. No value changes it. */}}
{{- define "playd.unprivileged" -}}
allowPrivilegeEscalation: false
readOnlyRootFilesystem: true
capabilities: {drop: [ALL]}
{{- end -}}

{{/* A pod that makes sandboxes, and its container. */}}
{{- define "playd.sandboxingPod" -}}
{{ include "playd.pod" . }}
automountServiceAccountToken: false
# The API demands it with procMount: Unmasked.
hostUsers: false
{{- with .Values.runtimeClassName }}
runtimeClassName: {{ quote . }}
{{- end }}
{{- with .Values.affinity }}
affinity: {{ toJson . }}
{{- end }}
{{- end -}}

{{- define "playd.sandboxingContainer" -}}
{{ include "playd.image" . }}
securityContext:
  {{- include "playd.unprivileged" . | nindent 2 }}
  # The kernel refuses the shell a proc of its own while parts of the container's are hidden.
  procMount: Unmasked
  seccompProfile: {type: Localhost, localhostProfile: {{ include "playd.profile" . | quote }}}
{{- end -}}

{{- define "playd.hookContainer" -}}
{{ include "playd.image" . }}
securityContext:
  {{- include "playd.unprivileged" . | nindent 2 }}
resources:
  requests: {cpu: 50m, memory: 128Mi}
  limits: {memory: 512Mi}
terminationMessagePolicy: FallbackToLogsOnError
{{- end -}}
