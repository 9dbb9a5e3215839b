{{/* Before a change, the replicas that go hand over their sessions. After it, one that is back on its old claim takes new ones. */}}
{{- range $verb, $events := dict "drain" "pre-upgrade,pre-rollback" "resume" "post-install,post-upgrade,post-rollback" }}
{{- with $ }}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ include "playd.name" . }}-{{ $verb }}
  labels: {{- include "playd.labels" . | nindent 4 }}
  annotations:
    helm.sh/hook: {{ $events }}
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
    helm.sh/hook-output-log-policy: hook-failed
spec:
  backoffLimit: 2
  template:
    metadata:
      labels: {{- include "playd.release" . | nindent 8 }}
    spec:
      {{- include "playd.pod" . | nindent 6 }}
      automountServiceAccountToken: false
      restartPolicy: Never
      containers:
        - name: {{ $verb }}
          {{- include "playd.hookContainer" . | nindent 10 }}
          command:
            {{- if eq $verb "drain" }}
            - bash
            - -c
            - {{ .Files.Get "hooks/drain.sh" | toJson }}
            - drain
            - /etc/playd/peers
            - {{ include "playd.members" . | quote }}
            - {{ include "playd.access" . | quote }}
            {{- else }}
            - playd
            - resume
            {{- range splitList " " (include "playd.members" .) }}
            - {{ . }}
            {{- end }}
            {{- end }}
            - --url={{ include "playd.url" . }}
            - --token-file=/etc/playd/secrets/token
            {{- if .Values.tls.secretName }}
            - --ca=/etc/playd/secrets/authority
            {{- end }}
          volumeMounts:
            - {name: peers, mountPath: /etc/playd/peers, readOnly: true}
            - {name: secrets, mountPath: /etc/playd/secrets, readOnly: true}
      volumes:
        # Some tools run the hooks of an upgrade at the first installation too.
        - {name: peers, configMap: {name: {{ include "playd.name" . }}-peers, optional: true}}
        - name: secrets
          projected:
            defaultMode: 288 # 0440
            sources:
              - secret: {name: {{ include "playd.tokenSecret" . | quote }}, items: [{key: token, path: token}]}
              {{- if .Values.tls.secretName }}
              - secret:
                  name: {{ quote .Values.tls.secretName }}
                  items: [{key: {{ .Values.tls.authorityKey | default "tls.crt" | quote }}, path: authority}]
              {{- end }}
{{- end }}
{{- end }}
