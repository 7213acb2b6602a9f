# The test cluster's pods share one machine, so each listens on its own address alone.
listen: {host: $(POD_IP), http: 21080, link: 21070, ops: 21090}
service: {port: 21080}
postgres:
  trial: {port: 21432}
redis:
  trial: {port: 21379}
