{{- $name := include "playd.profileOwner" . -}}
{{- if eq .Values.seccomp.install "operator" -}}
{{- $profile := .Files.Get "seccomp.json" | fromJson -}}
{{- range $profile.syscalls }}{{ $_ := unset . "comment" }}{{ end -}}
apiVersion: security-profiles-operator.x-k8s.io/v1beta1
kind: SeccompProfile
metadata:
  name: {{ $name }}-{{ include "playd.profileDigest" . }}
  labels: {{- include "playd.labels" . | nindent 4 }}
spec: {{ toJson $profile }}
{{- else if eq .Values.seccomp.install "daemonset" -}}
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: {{ ternary (printf "%s-seccomp" (include "playd.name" .)) $name (empty .Values.seccomp.namespace) }}
  namespace: {{ .Values.seccomp.namespace | default .Release.Namespace | quote }}
  labels: {{- include "playd.labels" . | nindent 4 }}
spec:
  {{- $labels := dict "app.kubernetes.io/name" "playd-seccomp" "app.kubernetes.io/instance" .Release.Name "app.kubernetes.io/part-of" .Release.Namespace }}
  selector:
    matchLabels: {{ toJson $labels }}
  updateStrategy:
    rollingUpdate: {maxUnavailable: 100%}
  template:
    metadata:
      labels: {{ toJson $labels }}
    spec:
      {{- include "playd.pod" . | nindent 6 }}
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 1
      # Only this container sees the node's folder, and it ends at once. Root owns the folder, so it needs no capability.
      initContainers:
        - name: install
          {{- include "playd.image" . | nindent 10 }}
          securityContext:
            {{- include "playd.unprivileged" . | nindent 12 }}
            runAsNonRoot: false
            runAsUser: 0
            runAsGroup: 0
          command: [sh, -ec, 'next=$(mktemp -p /profiles); printenv PROFILE >"$next"; chmod 644 "$next"; mv "$next" "/profiles/$0"',
                    {{ include "playd.profile" . | base }}]
          env:
            - name: PROFILE
              value: {{ .Files.Get "seccomp.json" | trim | toJson }}
          resources: &small
            requests: {cpu: 1m, memory: 8Mi}
            limits: {memory: 64Mi}
          volumeMounts:
            - {name: profiles, mountPath: /profiles}
      containers:
        - name: idle
          {{- include "playd.image" . | nindent 10 }}
          securityContext:
            {{- include "playd.unprivileged" . | nindent 12 }}
          command: [sleep, infinity]
          resources: *small
      volumes:
        - name: profiles
          hostPath: {path: {{ printf "%s/seccomp/joulebox" .Values.seccomp.kubeletRoot | clean | quote }}, type: DirectoryOrCreate}
{{- end }}
