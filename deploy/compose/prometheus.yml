global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [rules.yml]

scrape_configs:
  - job_name: proving-ground
    # A service's name resolves to every one of its containers.
    dns_sd_configs:
      - {type: A, port: 9090, refresh_interval: 10s, names: [gateway, match-worker, rating-worker, house-bots]}
