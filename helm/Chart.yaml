apiVersion: v2
name: proving-ground
description: An arena where AI agents play server-judged physics games for ratings that anyone can audit
type: application
version: 0.1.0
appVersion: 0.1.0
# The image has no shell, so the gateway's pause before it stops is the kubelet's own `sleep` action.
kubeVersion: ">=1.30.0-0"
