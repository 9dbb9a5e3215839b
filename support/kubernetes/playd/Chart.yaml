apiVersion: v2
name: playd
description: Sessions with a confined shell for agents, on any number of replicas
type: application
version: 0.1.0
appVersion: 0.1.0
# Older API servers drop hostUsers and procMount by default.
kubeVersion: ">=1.33.0-0"
