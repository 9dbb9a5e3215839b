{{- $name := include "playd.name" . -}}
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ $name }}
  labels: {{- include "playd.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicas }}
  serviceName: {{ $name }}-peers
  podManagementPolicy: Parallel
  selector:
    matchLabels: {{- include "playd.replicas" . | nindent 6 }}
  # Nothing in the template depends on the number of replicas, so scaling restarts none.
  template:
    metadata:
      labels: {{ merge (include "playd.replicas" . | fromYaml) (.Values.podLabels | default dict) | toJson }}
      {{- with .Values.podAnnotations }}
      annotations: {{ toJson . }}
      {{- end }}
    spec:
      {{- include "playd.sandboxingPod" . | nindent 6 }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "playd.replicas" . | nindent 14 }}
      containers:
        - name: playd
          {{- include "playd.sandboxingContainer" . | nindent 10 }}
          command:
            - playd
            - --listen=0.0.0.0:7470
            - --replica=$(POD_NAME)
            - --peers=/etc/playd/peers/list
            - --token-file=/etc/playd/secrets/token
            - --peer-token-file=/etc/playd/secrets/peer-token
            {{- if .Values.tls.secretName }}
            - --tls-cert=/etc/playd/secrets/tls.crt
            - --tls-key=/etc/playd/secrets/tls.key
            {{- with .Values.tls.authorityKey }}
            - --peer-ca=/etc/playd/secrets/{{ . }}
            {{- end }}
            {{- end }}
            {{- range $flag, $value := .Values.flags }}
            - {{ printf "--%s=%s" $flag (ternary $value (toJson $value) (kindIs "string" $value)) | quote }}
            {{- end }}
          env:
            - name: POD_NAME
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
          ports:
            - {name: api, containerPort: 7470}
          {{- $scheme := ternary "HTTP" "HTTPS" (empty .Values.tls.secretName) }}
          startupProbe:
            httpGet: {path: /livez, port: api, scheme: {{ $scheme }}}
            periodSeconds: 1
            timeoutSeconds: 5
            failureThreshold: 600
          readinessProbe:
            httpGet: {path: /readyz, port: api, scheme: {{ $scheme }}}
            periodSeconds: 2
            timeoutSeconds: 5
          # A restart ends every run, so a replica that is only busy gets a minute.
          livenessProbe:
            httpGet: {path: /livez, port: api, scheme: {{ $scheme }}}
            periodSeconds: 10
            timeoutSeconds: 10
            failureThreshold: 6
          # The Service stops sending requests here before playd begins to refuse them.
          lifecycle:
            preStop: {sleep: {seconds: 3}}
          resources: {{ toJson .Values.resources }}
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - {name: state, mountPath: /var/lib/joulebox}
            - {name: cache, mountPath: /var/cache/joulebox}
            - {name: tmp, mountPath: /tmp}
            - {name: peers, mountPath: /etc/playd/peers, readOnly: true}
            - {name: secrets, mountPath: /etc/playd/secrets, readOnly: true}
      volumes:
        - {name: cache, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
        - {name: peers, configMap: {name: {{ $name }}-peers}}
        - name: secrets
          projected:
            defaultMode: 288 # 0440
            sources:
              - secret: {name: {{ include "playd.tokenSecret" . | quote }}, items: [{key: token, path: token}]}
              - secret: {name: {{ include "playd.peerSecret" . | quote }}, items: [{key: token, path: peer-token}]}
              {{- with .Values.tls.secretName }}
              - secret: {name: {{ quote . }}}
              {{- end }}
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        name: state
      spec:
        accessModes: [ReadWriteOnce]
        {{- if kindIs "string" .Values.storage.className }}
        storageClassName: {{ quote .Values.storage.className }}
        {{- end }}
        resources:
          requests: {storage: {{ quote .Values.storage.size }}}
