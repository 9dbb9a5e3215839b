image:
  # Required: where you pushed the image that the Containerfile builds.
  repository: ""
  # By default, the chart's appVersion. A digest, such as sha256:..., takes its place.
  tag: ""
  digest: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# Change it with helm, which first moves the sessions off the replicas that go.
replicas: 2

# Any of playd's limits, and allow-origin, without the dashes. They hold for each replica.
flags:
  max-sessions: 40
  max-runs: 8

# The limit holds max-runs sessions at their 1 GiB, with Java and the builds.
resources:
  requests: {cpu: 500m, memory: 2Gi}
  limits: {memory: 12Gi}

# Each replica's claim. The size holds max-sessions at their 1 GiB, with their output and uploads.
storage:
  size: 50Gi
  # null takes the cluster's default class.
  className: null

# Two Secrets, each with the key "token": the server's, for clients, and the one that replicas show each other.
tokens:
  # A hook makes those that do not exist. It can neither read nor change one, and Helm never sees them.
  generate: true
  # By default, NAME-token and NAME-peer-token.
  secretName: ""
  peerSecretName: ""

tls:
  # A Secret with tls.crt and tls.key, for NAME.NAMESPACE.svc.DOMAIN and *.NAME-peers.NAMESPACE.svc.DOMAIN.
  secretName: ""
  # Its key with the authority that replicas trust. If empty, they trust the certificates of tls.crt.
  authorityKey: ca.crt

service:
  type: ClusterIP
  annotations: {}
clusterDomain: cluster.local

networkPolicy:
  enabled: true
  # Who may connect, beside the replicas and hooks. By default, the pods of this namespace.
  clients:
    - podSelector: {}
  dns:
    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: kube-system}}
      podSelector: {matchLabels: {k8s-app: kube-dns}}

disruptionBudget:
  enabled: true
  maxUnavailable: 1

seccomp:
  # How seccomp.json gets to the nodes:
  #   daemonset  a pod on each writes it, as root with no capability, through a hostPath of one folder
  #   operator   as a SeccompProfile, for the Security Profiles Operator
  #   manual     you have put it in the kubelet's seccomp folder, as joulebox/playd.json
  install: daemonset
  kubeletRoot: /var/lib/kubelet
  # The DaemonSet's namespace, if this one's Pod Security level refuses a hostPath.
  namespace: ""

# A RuntimeClass whose handler makes the pod's cgroup writable gives each session a cgroup.
runtimeClassName: ""

priorityClassName: ""
podLabels: {}
podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}
