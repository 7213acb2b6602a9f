# Alerts, kept apart by `namespace` where series have one. The `arena_` metrics are the same on every gateway, so they are
# never summed over processes. Each `runbook_url` is relative to the root of this repository.
groups:
  - name: proving-ground-availability
    rules:
      # The first half tells one arena from its neighbours; the second keeps firing once that has forgotten it.
      - alert: ProvingGroundDown
        expr: |
          (
            count by (namespace) (max_over_time(proving_ground_process_info[1h]))
            unless count by (namespace) (proving_ground_process_info)
          )
          or absent_over_time(proving_ground_process_info[1h])
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: No process of the arena is being scraped.
          runbook_url: docs/runbook.md#provinggrounddown

      - alert: ProvingGroundNoGateway
        expr: |
          count by (namespace) (proving_ground_process_info)
          unless on (namespace) proving_ground_ready{role="gateway"} == 1
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: No gateway is ready, so nobody can play or watch.
          runbook_url: docs/runbook.md#provinggroundnogateway

      - alert: ProvingGroundNoMatchWorker
        expr: |
          count by (namespace) (proving_ground_process_info)
          unless on (namespace) proving_ground_ready{role="match-worker"} == 1
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: No match worker is ready, so no match can start.
          runbook_url: docs/runbook.md#provinggroundnomatchworker

      - alert: ProvingGroundNoRatingWorker
        expr: |
          count by (namespace) (proving_ground_process_info)
          unless on (namespace) proving_ground_ready{role="rating-worker"} == 1
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: No rating worker is ready, so results wait.
          runbook_url: docs/runbook.md#provinggroundnoratingworker

      - alert: ProvingGroundNoHouseBots
        expr: |
          count by (namespace) (proving_ground_process_info)
          unless on (namespace) proving_ground_ready{role="house-bots"} == 1
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: No house-bot process is ready, so matches against the house end unrated.
          runbook_url: docs/runbook.md#provinggroundnohousebots

      - alert: ProvingGroundNotReady
        expr: proving_ground_ready{role!="migrate"} == 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: A {{ $labels.role }} at {{ $labels.instance }} is running, but is not ready.
          runbook_url: docs/runbook.md#provinggroundnotready

      - alert: ProvingGroundRestarting
        expr: |
          changes(process_start_time_seconds[30m]) >= 3
          and on (namespace, job, instance) proving_ground_process_info
        labels:
          severity: warning
        annotations:
          summary: The process at {{ $labels.instance }} keeps restarting.
          runbook_url: docs/runbook.md#provinggroundrestarting

      - alert: ProvingGroundRefusing
        expr: |
          sum by (namespace, error) (rate(proving_ground_gateway_refusals_total{error=~"unavailable|arena_full"}[5m])) > 0.1
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: Requests are being refused as {{ $labels.error }}.
          runbook_url: docs/runbook.md#provinggroundrefusing

      - alert: ProvingGroundNearlyFull
        expr: |
          max by (namespace) (proving_ground_arena_placed) / max by (namespace) (proving_ground_arena_capacity) > 0.85
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: The match workers are over 85% full.
          runbook_url: docs/runbook.md#provinggroundnearlyfull

      - alert: ProvingGroundFilesRunningOut
        expr: |
          process_open_fds / process_max_fds > 0.8
          and on (namespace, job, instance) proving_ground_process_info
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: The process at {{ $labels.instance }} has used over 80% of its open files.
          runbook_url: docs/runbook.md#provinggroundfilesrunningout

  - name: proving-ground-matches
    rules:
      - alert: ProvingGroundMatchesFaulted
        expr: sum by (namespace, reason) (increase(proving_ground_worker_faults_total[15m])) > 0
        labels:
          severity: warning
        annotations:
          summary: A match ended unrated as {{ $labels.reason }}.
          runbook_url: docs/runbook.md#provinggroundmatchesfaulted

      # After an outage a match may wait five minutes for its seats.
      - alert: ProvingGroundMatchesPaused
        expr: sum by (namespace) (max by (namespace, game) (proving_ground_arena_matches{status="paused"})) > 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: Matches have been paused for ten minutes.
          runbook_url: docs/runbook.md#provinggroundmatchespaused

      - alert: ProvingGroundOrdersSlow
        expr: |
          sum by (namespace) (rate(proving_ground_gateway_order_seconds_bucket{le="0.025"}[5m]))
            / sum by (namespace) (rate(proving_ground_gateway_order_seconds_count[5m])) < 0.99
          and sum by (namespace) (rate(proving_ground_gateway_order_seconds_count[5m])) > 1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: Over 1% of orders take more than 25 ms to acknowledge.
          runbook_url: docs/runbook.md#provinggroundordersslow

      - alert: ProvingGroundClockLagging
        expr: |
          sum by (namespace, instance) (rate(proving_ground_worker_clock_lag_seconds_bucket{le="0.2"}[5m]))
            / sum by (namespace, instance) (rate(proving_ground_worker_clock_lag_seconds_count[5m])) < 0.99
          and sum by (namespace, instance) (rate(proving_ground_worker_clock_lag_seconds_count[5m])) > 1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: Matches on {{ $labels.instance }} run more than 200 ms behind their clocks.
          runbook_url: docs/runbook.md#provinggroundclocklagging

      - alert: ProvingGroundCommitsFailing
        expr: sum by (namespace) (rate(proving_ground_worker_commit_failures_total[2m])) > 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: Match workers cannot store orders.
          runbook_url: docs/runbook.md#provinggroundcommitsfailing

      - alert: ProvingGroundWorkerLost
        expr: sum by (namespace) (increase(proving_ground_worker_takeovers_total[15m])) > 0
        labels:
          severity: warning
        annotations:
          summary: A match worker went away without handing its matches over.
          runbook_url: docs/runbook.md#provinggroundworkerlost

      - alert: ProvingGroundLeasesLapsing
        expr: sum by (namespace, instance) (increase(proving_ground_worker_lease_lapses_total[15m])) > 2
        labels:
          severity: warning
        annotations:
          summary: The worker at {{ $labels.instance }} keeps losing its lease.
          runbook_url: docs/runbook.md#provinggroundleaseslapsing

  - name: proving-ground-spectators
    rules:
      - alert: ProvingGroundFramesLate
        expr: |
          sum by (namespace) (rate(proving_ground_gateway_frame_age_seconds_bucket{le="0.25"}[5m]))
            / sum by (namespace) (rate(proving_ground_gateway_frame_age_seconds_count[5m])) < 0.99
          and sum by (namespace) (rate(proving_ground_gateway_frame_age_seconds_count[5m])) > 1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: Over 1% of frames are more than 250 ms old when they are sent.
          runbook_url: docs/runbook.md#provinggroundframeslate

      - alert: ProvingGroundRedisFailing
        expr: sum by (namespace) (rate(proving_ground_bus_redis_failures_total[2m])) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: Redis is not answering, so spectators get one frame a second.
          runbook_url: docs/runbook.md#provinggroundredisfailing

      - alert: ProvingGroundSpectatorsDropped
        expr: |
          sum by (namespace) (increase(proving_ground_gateway_spectators_dropped_total[10m]))
            > 20 + 0.1 * sum by (namespace) (proving_ground_gateway_spectators)
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: Many spectators are being dropped for not reading.
          runbook_url: docs/runbook.md#provinggroundspectatorsdropped

      # Silent in an arena that runs no exhibitions.
      - alert: ProvingGroundOffAir
        expr: |
          max by (namespace, game) (proving_ground_arena_exhibitions) == 0
          and on (namespace) max_over_time(proving_ground_arena_exhibitions[6h]) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: No exhibition of {{ $labels.game }} is on.
          runbook_url: docs/runbook.md#provinggroundoffair

  - name: proving-ground-ratings
    rules:
      - alert: ProvingGroundResultsWaiting
        expr: max by (namespace, stage) (proving_ground_arena_unsettled_oldest_seconds) > 60
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: Results wait over a minute for {{ $labels.stage }}.
          runbook_url: docs/runbook.md#provinggroundresultswaiting

      - alert: ProvingGroundCorrectionsWaiting
        expr: max by (namespace) (proving_ground_arena_corrections) > 0
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: A void or a rebuild has not been carried out.
          runbook_url: docs/runbook.md#provinggroundcorrectionswaiting

  - name: proving-ground-telemetry
    rules:
      - alert: ProvingGroundSpansLost
        expr: sum by (namespace) (rate(proving_ground_spans_total{outcome="lost"}[5m])) > 0
        for: 15m
        labels:
          severity: info
        annotations:
          summary: The OpenTelemetry collector is not taking spans.
          runbook_url: docs/runbook.md#provinggroundspanslost
