{{- if .Values.networkPolicy.enabled -}}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "playd.name" . }}
  labels: {{- include "playd.labels" . | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "playd.replicas" . | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{port: 7470, protocol: TCP}]
      from:
        - podSelector:
            matchLabels: {{- include "playd.release" . | nindent 14 }}
        {{- range .Values.networkPolicy.clients }}
        - {{ toJson . }}
        {{- end }}
  egress:
    - ports: [{port: 7470, protocol: TCP}]
      to:
        - podSelector:
            matchLabels: {{- include "playd.replicas" . | nindent 14 }}
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
      to: {{ toJson .Values.networkPolicy.dns }}
{{- end }}
