{{/*
A template that made the tokens would print them, keep them in the release's history, and make new ones wherever it is rendered
without the cluster. So a hook makes them there. Like the claims, they outlast the release.
*/}}
{{- define "playd.tokenHook" -}}
name: {{ include "playd.name" . }}-tokens
labels: {{- include "playd.labels" . | nindent 2 }}
annotations:
  helm.sh/hook: pre-install,pre-upgrade
  helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
{{- end -}}

{{- if .Values.tokens.generate -}}
{{- $name := printf "%s-tokens" (include "playd.name" .) -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "playd.tokenHook" . | nindent 2 }}
    helm.sh/hook-weight: "-3"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- include "playd.tokenHook" . | nindent 2 }}
    helm.sh/hook-weight: "-3"
rules:
  - {apiGroups: [""], resources: [secrets], verbs: [create]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- include "playd.tokenHook" . | nindent 2 }}
    helm.sh/hook-weight: "-2"
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ .Release.Namespace | quote }}}
---
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "playd.tokenHook" . | nindent 2 }}
    helm.sh/hook-weight: "-1"
spec:
  backoffLimit: 3
  template:
    metadata:
      labels: {{- include "playd.release" . | nindent 8 }}
    spec:
      {{- include "playd.pod" . | nindent 6 }}
      serviceAccountName: {{ $name }}
      restartPolicy: Never
      containers:
        - name: tokens
          {{- include "playd.hookContainer" . | nindent 10 }}
          command:
            - bash
            - -c
            - {{ .Files.Get "hooks/tokens.sh" | toJson }}
            - tokens
            - https://kubernetes.default.svc
            - /var/run/secrets/kubernetes.io/serviceaccount
            - {{ include "playd.tokenSecret" . | quote }}
            - {{ include "playd.peerSecret" . | quote }}
{{- end }}
