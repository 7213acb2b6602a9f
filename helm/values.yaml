# With no values this is a trial, on a Postgres and a Redis of its own. docs/operations.md is the manual.

image:
  # What deploy/image builds and loads. For a registry, name the repository that you pushed to.
  repository: localhost/proving-ground
  # The chart's appVersion by default.
  tag: ""
  # sha256:…, in place of the tag.
  digest: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# What the resources' names start with. The release's name by default.
fullnameOverride: ""

# Runs no role and no migration, while a backup is restored or an arena is moved in.
stopped: false

arena:
  # The base of every URL that is handed out. By default the ingress's, or else the host that each request names.
  publicUrl: ""
  # invite or open.
  signup: invite
  # The networks of the ingress controller's pods and of any balancer before it, such as [10.244.0.0/16].
  # Without them, all visitors share one allowance of sign-ups and comments.
  trustedProxies: []
  seatsPerOwner: 16
  # Matches on one worker.
  capacity: 2000
  # Of each game.
  exhibitions: 2
  log: info
  # Where traces go, such as http://collector.monitoring:4318.
  otlpEndpoint: ""

# A Secret with the keys `secret` and `admin-key`. Without one, they are generated once, into the Secret NAME-keys.
existingSecret: ""

postgres:
  # postgres://USER@HOST/DATABASE?sslmode=verify-full, with its password in passwordSecret.
  url: ""
  # Or the whole URL, from a Secret.
  urlSecret: {name: "", key: url}
  # As it is, with no escaping.
  passwordSecret: {name: "", key: password}
  # A private authority's certificate.
  caSecret: {name: "", key: ca.crt}
  # What runs when neither url nor urlSecret is set: one pod, with no standby and no backups.
  trial:
    image: docker.io/library/postgres:15-bookworm
    port: 5432
    storage: 8Gi
    storageClass: ""
    resources:
      requests: {cpu: 100m, memory: 256Mi}
      limits: {memory: 1Gi}

redis:
  # redis://HOST or rediss://HOST. The rest is as for postgres.
  url: ""
  urlSecret: {name: "", key: url}
  passwordSecret: {name: "", key: password}
  caSecret: {name: "", key: ca.crt}
  trial:
    image: docker.io/library/redis:7-bookworm
    port: 6379
    resources:
      requests: {cpu: 25m, memory: 32Mi}
      limits: {memory: 256Mi}

# No role has a CPU limit, because throttling makes match clocks late.
gateway:
  replicas: 2
  autoscaling: {enabled: false, minReplicas: 2, maxReplicas: 20, targetCpuPercent: 60}
  resources:
    requests: {cpu: 250m, memory: 128Mi}
    limits: {memory: 2Gi}
  # It serves on for this long after it is told to go, until every node and ingress has stopped sending it requests.
  preStopSeconds: 5
  # After that pause. It needs 3 s to answer its waiting polls.
  drainSeconds: 20

matchWorker:
  replicas: 2
  autoscaling: {enabled: false, minReplicas: 2, maxReplicas: 20, targetCpuPercent: 60}
  resources:
    requests: {cpu: 250m, memory: 128Mi}
    limits: {memory: 1Gi}
  # A hand-over takes about a second. But when an upgrade changes a game's version, the old workers play their matches
  # out: up to five minutes' wait for a seat, and then five of play.
  drainSeconds: 660

ratingWorker:
  replicas: 2
  resources:
    requests: {cpu: 25m, memory: 32Mi}
    limits: {memory: 1Gi}
  drainSeconds: 10

houseBots:
  replicas: 2
  autoscaling: {enabled: false, minReplicas: 2, maxReplicas: 10, targetCpuPercent: 60}
  resources:
    requests: {cpu: 100m, memory: 64Mi}
    limits: {memory: 1Gi}
  # As for the match workers.
  drainSeconds: 660

# The migration, and the match that `helm test` plays.
jobs:
  resources:
    requests: {cpu: 25m, memory: 32Mi}
    limits: {memory: 256Mi}

# For every pod of the arena's own image. A role, or `jobs`, may have a `pod` of its own, whose keys replace these.
pod:
  labels: {}
  annotations: {}
  # More variables, as in a container's `env`: any PROVING_GROUND_… or OTEL_… setting.
  env: []
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""
  # Each role's pods are spread over these labels. Add topology.kubernetes.io/zone only if every node has it: the scheduler
  # leaves a node that lacks one of them out of all spreading.
  spreadOver: [kubernetes.io/hostname]
  # DoNotSchedule insists on it.
  whenUnspreadable: ScheduleAnyway
  # Set these to null where the platform assigns ids.
  runAsUser: 65532
  runAsGroup: 65532

# One pod of a role at a time may be evicted.
disruptionBudgets: true

listen:
  # "[::]" in an IPv6 cluster.
  host: 0.0.0.0
  http: 8080
  link: 7070
  ops: 9090

service:
  type: ClusterIP
  port: 80
  annotations: {}

ingress:
  enabled: false
  host: ""
  className: ""
  # The Secret with the host's certificate. If TLS ends before the ingress, set arena.publicUrl instead.
  tlsSecret: ""
  # For ingress-nginx. Another controller needs WebSockets, timeouts over 30 s, and no /play/… in its access log.
  annotations:
    nginx.ingress.kubernetes.io/proxy-read-timeout: "120"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "120"
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
    nginx.ingress.kubernetes.io/enable-access-log: "false"

networkPolicy:
  enabled: true
  # Peers, as in a NetworkPolicy's `from`. Who may reach the public port; anyone if empty.
  publicFrom: []
  # Who may read metrics.
  metricsFrom:
    - namespaceSelector: {}
  # If set, pods may call only each other, DNS, and what `egress` lists: your Postgres, Redis and trace collector.
  restrictEgress: false
  egress: []

monitoring:
  # These two need the Prometheus Operator, and the labels by which your Prometheus selects them.
  serviceMonitor: {enabled: false, labels: {}, interval: 15s}
  rules:
    enabled: false
    labels: {}
    # Where your copy of the repository can be read, for the alerts' links to docs/runbook.md.
    repositoryUrl: ""
  # ConfigMaps for Grafana's dashboard sidecar.
  dashboards:
    enabled: false
    labels: {grafana_dashboard: "1"}
    annotations: {}
