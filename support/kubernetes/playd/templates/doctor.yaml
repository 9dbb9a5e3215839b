apiVersion: v1
kind: Pod
metadata:
  name: {{ include "playd.name" . }}-doctor
  labels: {{- include "playd.labels" . | nindent 4 }}
  annotations:
    helm.sh/hook: test
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  {{- include "playd.sandboxingPod" . | nindent 2 }}
  restartPolicy: Never
  containers:
    - name: doctor
      {{- include "playd.sandboxingContainer" . | nindent 6 }}
      command: [joulebox, doctor]
      resources:
        requests: {cpu: 100m, memory: 512Mi}
        limits: {memory: 4Gi}
      volumeMounts:
        - {name: cache, mountPath: /var/cache/joulebox}
        - {name: tmp, mountPath: /tmp}
  volumes:
    - {name: cache, emptyDir: {}}
    - {name: tmp, emptyDir: {}}
