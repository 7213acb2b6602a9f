# A whole cluster on one machine, with Prometheus and Grafana. It has no default password: deploy/compose/keys makes them.
#
#   deploy/compose/keys && deploy/image build && docker compose -f deploy/compose.yaml up
name: proving-ground

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

# The roles start in any order, and each waits for what it needs. They stop before the two services do.
x-role: &role
  <<: *confined
  image: localhost/proving-ground:${PROVING_GROUND_TAG:-0.1.0}
  pull_policy: never
  depends_on: [postgres, redis]
  stop_grace_period: 30s

x-every-role: &every-role
  PROVING_GROUND_OPS_LISTEN: 0.0.0.0:9090
  PROVING_GROUND_LOG_JSON: "true"
  OTEL_EXPORTER_OTLP_ENDPOINT:
x-postgres: &postgres
  DATABASE_URL: postgres://arena@postgres:5432/arena
  PGPASSWORD: &postgres-password ${POSTGRES_PASSWORD:?run deploy/compose/keys}
x-redis: &redis
  REDIS_URL: redis://redis:6379
  REDIS_PASSWORD: &redis-password ${REDIS_PASSWORD:?run deploy/compose/keys}
x-secret: &secret
  PROVING_GROUND_CLUSTER_SECRET: ${PROVING_GROUND_CLUSTER_SECRET:?run deploy/compose/keys}

services:
  migrate:
    <<: *role
    command: [migrate]
    restart: on-failure
    environment: *postgres

  gateway:
    <<: *role
    command: [gateway, --listen, "0.0.0.0:8080"]
    ports: ["127.0.0.1:8080:8080"]
    environment:
      <<: [*every-role, *postgres, *redis, *secret]
      PROVING_GROUND_ADMIN_KEY: ${PROVING_GROUND_ADMIN_KEY:?run deploy/compose/keys}
      PROVING_GROUND_SIGNUP: ${PROVING_GROUND_SIGNUP:-invite}
      PROVING_GROUND_PUBLIC_URL:
      PROVING_GROUND_TRUSTED_PROXIES:

  # Each advertises its container's host name, which the network's DNS knows.
  match-worker:
    <<: *role
    command: [match-worker, --listen, "0.0.0.0:7070"]
    scale: 2
    environment:
      <<: [*every-role, *postgres, *redis, *secret]

  rating-worker:
    <<: *role
    command: [rating-worker]
    environment:
      <<: [*every-role, *postgres]

  house-bots:
    <<: *role
    command: [house-bots, --gateway, "http://gateway:8080"]
    environment:
      <<: [*every-role, *secret]

  postgres:
    <<: *confined
    image: docker.io/library/postgres:15-bookworm
    user: postgres
    environment: {POSTGRES_USER: arena, POSTGRES_DB: arena, POSTGRES_PASSWORD: *postgres-password}
    tmpfs: [/tmp, "/var/run/postgresql:mode=1777"]
    volumes: ["postgres:/var/lib/postgresql/data"]

  redis:
    <<: *confined
    image: docker.io/library/redis:7-bookworm
    user: redis
    command: [redis-server, --save, "", --requirepass, *redis-password]

  prometheus:
    <<: *confined
    image: docker.io/prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./compose/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./prometheus/rules.yml:/etc/prometheus/rules.yml:ro
      - prometheus:/prometheus

  grafana:
    <<: *confined
    image: docker.io/grafana/grafana:12.1.0
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run deploy/compose/keys}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/overview.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    tmpfs: [/tmp]
    volumes:
      - ./compose/grafana-datasource.yml:/etc/grafana/provisioning/datasources/arena.yml:ro
      - ./compose/grafana-dashboards.yml:/etc/grafana/provisioning/dashboards/arena.yml:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana

volumes:
  postgres:
  prometheus:
  grafana:
