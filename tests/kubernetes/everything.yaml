# Every option of the chart, switched on.
image:
  repository: registry.example.org/arena/proving-ground
  digest: sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
  pullPolicy: Always
  pullSecrets: [registry]
fullnameOverride: a-name-that-is-far-too-long-to-have-anything-added-to-its-end
arena:
  signup: open
  trustedProxies: [10.244.0.0/16, "fd00::/8", 192.0.2.7]
  capacity: 1000000
  exhibitions: 0
  otlpEndpoint: http://collector.monitoring:4318
existingSecret: keys
postgres:
  url: postgres://arena@db.example.org/arena?sslmode=verify-full
  passwordSecret: {name: postgres}
  caSecret: {name: authority}
redis:
  urlSecret: {name: redis}
  passwordSecret: {name: redis}
  caSecret: {name: authority, key: redis.pem}
gateway:
  autoscaling: {enabled: true}
matchWorker:
  autoscaling: {enabled: true}
  pod:
    nodeSelector: {pool: fast}
    whenUnspreadable: DoNotSchedule
    env: [{name: PROVING_GROUND_LOG, value: debug}]
houseBots:
  autoscaling: {enabled: true}
jobs:
  pod:
    annotations: {sidecar.istio.io/inject: "false"}
pod:
  labels: {team: games}
  annotations: {example.org/owner: games}
  env: [{name: OTEL_TRACES_SAMPLER_ARG, value: "0.1"}]
  nodeSelector: {kubernetes.io/os: linux}
  tolerations: [{key: dedicated, operator: Exists}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchExpressions: [{key: spot, operator: DoesNotExist}]}]
  spreadOver: [kubernetes.io/hostname, topology.kubernetes.io/zone]
  priorityClassName: system-cluster-critical
  runAsUser: null
  runAsGroup: null
listen: {host: "[::]"}
service:
  type: LoadBalancer
  annotations: {example.org/internal: "true"}
ingress: {enabled: true, host: arena.example.org, className: nginx, tlsSecret: arena-tls}
networkPolicy:
  publicFrom: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: ingress}}}]
  metricsFrom: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}}]
  restrictEgress: true
  egress: [{to: [{ipBlock: {cidr: 192.0.2.0/24}}], ports: [{port: 5432}, {port: 6379}]}]
monitoring:
  serviceMonitor: {enabled: true, labels: {release: prometheus}}
  rules: {enabled: true, repositoryUrl: "https://git.example.org/arena/", labels: {release: prometheus}}
  dashboards: {enabled: true, annotations: {grafana_folder: Arena}}
