#!/usr/bin/env bash
# Starts Kubernetes as pid 1 of cluster.sh's box, with kube-proxy, CoreDNS and three local volumes.
set -euo pipefail
[ "$0" = /node-init ] && [ $$ = 1 ] || exit 1
mkdir -p /etc/kubernetes /etc/cni/net.d /etc/containerd /var/log/node /run/sysctl
cd /etc/kubernetes

# The kubelet insists on six global sysctls. It is shown files with the values it wants, and the kernel keeps its own.
for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
  kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
  file=$(mktemp -p /run/sysctl)
  echo "${setting#*=}" >"$file"
  mount --bind "$file" "/proc/sys/${setting%=*}"
done
# CNI and kube-proxy write those of the box's own network.
mount --bind /run/proc/sys/net /proc/sys/net
mknod -m 400 /dev/kmsg c 1 11

ip link add cni0 address 02:00:00:00:00:01 type bridge
ip address add 10.244.0.1/24 dev cni0
ip link set cni0 up
ip route add 10.96.0.0/24 dev cni0
# It counts what pods try to send beyond the cluster.
iptables -t raw -A PREROUTING -i cni0 ! -d 10.0.0.0/8 -m comment --comment outbound
cat >/etc/cni/net.d/10-pods.conflist <<END
{"cniVersion": "1.0.0", "name": "pods", "plugins": [{"type": "bridge", "bridge": "cni0", "isDefaultGateway": true,
  "hairpinMode": true, "ipMasq": false, "ipam": {"type": "host-local", "subnet": "10.244.0.0/24"}}]}
END

# One throw-away certificate is authority, server and administrator.
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -keyout key.pem -out cert.pem \
  -subj /O=system:masters/CN=admin -addext subjectAltName=IP:127.0.0.1,IP:10.244.0.1,IP:10.96.0.1,DNS:kubernetes.default.svc 2>/dev/null
cat >admin.conf <<END
{"apiVersion": "v1", "kind": "Config", "current-context": "box",
 "clusters": [{"name": "box", "cluster": {"server": "https://10.244.0.1:6443", "certificate-authority": "cert.pem"}}],
 "users": [{"name": "box", "user": {"client-certificate": "cert.pem", "client-key": "key.pem"}}],
 "contexts": [{"name": "box", "context": {"cluster": "box", "user": "box"}}]}
END
chmod 600 admin.conf
cat >/etc/containerd/config.toml <<END
version = 2
[plugins."io.containerd.internal.v1.opt"]
  path = "/var/lib/containerd-opt"
[plugins."io.containerd.grpc.v1.cri"]
  sandbox_image = "localhost/pause:1"
  restrict_oom_score_adj = true
  disable_apparmor = true
  [plugins."io.containerd.grpc.v1.cri".cni]
    bin_dir = "/usr/lib/cni"
END
cat >kubelet.yaml <<END
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
address: 10.244.0.1
authentication: {x509: {clientCAFile: /etc/kubernetes/cert.pem}}
clusterDNS: [10.244.0.1]
clusterDomain: cluster.local
cgroupDriver: cgroupfs
failCgroupV1: false
failSwapOn: false
protectKernelDefaults: true
makeIPTablesUtilChains: false
oomScoreAdj: 0
maxOpenFiles: $(ulimit -Hn)
resolvConf: ""
imageGCHighThresholdPercent: 100
evictionHard: {memory.available: 100Mi}
END
cat >Corefile <<END
. {
  bind 10.244.0.1
  log
  kubernetes cluster.local {
    kubeconfig /etc/kubernetes/admin.conf box
  }
}
END

daemon() { "$@" >"/var/log/node/$1.log" 2>&1 & }
daemon containerd
daemon etcd --data-dir /run/etcd --listen-client-urls http://127.0.0.1:2379 --advertise-client-urls http://127.0.0.1:2379 \
  --listen-peer-urls http://127.0.0.1:2380
daemon kube-apiserver --etcd-servers http://127.0.0.1:2379 --bind-address 10.244.0.1 --advertise-address 10.244.0.1 \
  --tls-cert-file cert.pem --tls-private-key-file key.pem --client-ca-file cert.pem --authorization-mode RBAC \
  --kubelet-client-certificate cert.pem --kubelet-client-key key.pem --kubelet-preferred-address-types InternalIP \
  --service-account-key-file cert.pem --service-account-signing-key-file key.pem --service-account-issuer joulebox \
  --service-cluster-ip-range 10.96.0.0/24
until ctr version &>/dev/null; do sleep .5; done
for image in /opt/images/*.tar; do ctr -n k8s.io images import "$image"; done
until kubectl get --raw /readyz &>/dev/null; do sleep 1; done
daemon kube-controller-manager --kubeconfig admin.conf --leader-elect=false --secure-port 0 \
  --service-account-private-key-file key.pem --root-ca-file cert.pem
daemon kube-scheduler --kubeconfig admin.conf --leader-elect=false --secure-port 0
daemon kubelet --kubeconfig admin.conf --config kubelet.yaml --node-ip 10.244.0.1
# With these zeros it leaves the kernel's connection tracking as it is.
daemon kube-proxy --kubeconfig admin.conf --cluster-cidr 10.244.0.0/24 --oom-score-adj 0 --conntrack-max-per-core 0 \
  --conntrack-tcp-timeout-established 0 --conntrack-tcp-timeout-close-wait 0
daemon coredns
echo "nameserver 10.244.0.1" >/etc/resolv.conf

for volume in volume-{0..2}; do
  mkdir "/srv/$volume"
  kubectl create -f - <<END
apiVersion: v1
kind: PersistentVolume
metadata: {name: $volume}
spec:
  capacity: {storage: 1Ti}
  accessModes: [ReadWriteOnce]
  local: {path: /srv/$volume}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: Exists}]}]}}
END
done
until kubectl wait --for condition=Ready node/node && kubectl get serviceaccount default; do sleep 1; done &>/dev/null
: >/run/ready
while :; do sleep 3600; done
