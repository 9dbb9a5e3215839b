{{- $name := include "playd.name" . -}}
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  labels: {{- include "playd.labels" . | nindent 4 }}
  {{- with .Values.service.annotations }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "playd.replicas" . | nindent 4 }}
  ports:
    - {name: api, port: 7470, targetPort: api}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}-peers
  labels: {{- include "playd.labels" . | nindent 4 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {{- include "playd.replicas" . | nindent 4 }}
  ports:
    - {name: api, port: 7470, targetPort: api}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}-peers
  labels: {{- include "playd.labels" . | nindent 4 }}
  annotations:
    # It tells the next installation which claims were not drained.
    helm.sh/resource-policy: keep
data:
  access: {{ include "playd.access" . | quote }}
  list: |
    {{- range splitList " " (include "playd.members" .) }}
    {{ . }} {{ . }}.{{ $name }}-peers.{{ $.Release.Namespace }}.svc.{{ $.Values.clusterDomain }}:7470
    {{- end }}
